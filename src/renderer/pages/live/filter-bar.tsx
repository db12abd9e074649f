import type { RecordFilter } from "../../../shared/api/records.ts";
import { Select } from "../../components/index.ts";
import { folderName, formatTime } from "../../lib/format.ts";
import { agentName } from "../../lib/names.ts";
import { navigate } from "../../lib/route.ts";
import { liveRoute, type Overview } from "./view.ts";

export function FilterBar({ overview, filter }: { overview: Overview; filter: RecordFilter }) {
  const { projects, agents, conversations } = overview;
  const isAmbiguous = (path: string) =>
    projects.some((other) => other !== path && folderName(other) === folderName(path));
  const choices = {
    project: projects.map((value) => ({ value, label: isAmbiguous(value) ? value : folderName(value) })),
    agent: agents.map((value) => ({ value, label: agentName(value) })),
    conversation: conversations.map(({ id, agent, project, lastAt }) => ({
      value: id,
      label: [formatTime(lastAt), agentName(agent), project && folderName(project)].filter(Boolean).join(" · "),
    })),
  };
  return (
    <div className="row filter-bar">
      {(["project", "agent", "conversation"] as const).map((key) => {
        const value = filter[key] ?? "";
        const options = [{ value: "", label: `All ${key}s` }, ...choices[key]];
        // A link can name one that is too old to be listed.
        if (!options.some((option) => option.value === value)) options.push({ value, label: value });
        return (
          <Select
            key={key}
            label={`Filter by ${key}`}
            value={value}
            options={options}
            onChange={(picked) => navigate(liveRoute({ ...filter, [key]: picked }))}
          />
        );
      })}
    </div>
  );
}
