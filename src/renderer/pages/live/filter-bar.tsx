import { Select } from "../../components/index.ts";
import { folderName, formatTime } from "../../lib/format.ts";
import { agentName } from "../../lib/names.ts";
import { navigate } from "../../lib/route.ts";
import { liveRoute, type Overview, projectName, type View } from "./view.ts";

export function FilterBar({ overview, view }: { overview: Overview; view: View }) {
  const { projects, agents, conversations } = overview;
  const choices = {
    project: projects.map((value) => ({ value, label: projectName(value, projects) })),
    agent: agents.map((value) => ({ value, label: agentName(value) })),
    conversation: conversations.map(({ id, agent, project, lastAt }) => ({
      value: id,
      label: [formatTime(lastAt), agentName(agent), project && folderName(project)].filter(Boolean).join(" · "),
    })),
  };
  return (
    <div className="row filter-bar">
      {(["project", "agent", "conversation"] as const).map((key) => {
        const value = view[key] ?? "";
        const options = [{ value: "", label: `All ${key}s` }, ...choices[key]];
        // A link can name one that is too old to be listed.
        if (!options.some((option) => option.value === value)) options.push({ value, label: value });
        return (
          <Select
            key={key}
            label={`Filter by ${key}`}
            value={value}
            options={options}
            onChange={(picked) => navigate(liveRoute({ ...view, [key]: picked }))}
          />
        );
      })}
    </div>
  );
}
