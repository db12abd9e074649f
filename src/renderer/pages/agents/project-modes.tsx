import { Plus, X } from "lucide-react";
import { type SubmitEvent, useId, useState } from "react";
import { isFullPath } from "../../../shared/folders.ts";
import type { Mode } from "../../../shared/settings/modes.ts";
import { Button, Card, Select } from "../../components/index.ts";
import { MODE_OPTIONS } from "../../lib/names.ts";
import { useSettings } from "../../lib/settings.ts";
import { useQuery } from "../../lib/use-query.ts";

export function ProjectModes() {
  const { settings, update } = useSettings();
  const setMode = (folder: string, mode: Mode | null) => update({ projectModes: { [folder]: mode } });
  return (
    <Card
      className="project-modes"
      title="A mode per project"
      description="It holds in subfolders and git worktrees too, and outranks the agent's mode."
    >
      {Object.entries(settings.projectModes).map(
        ([folder, mode]) =>
          mode && (
            <div key={folder} className="row">
              <code className="grow">{folder}</code>
              <Select
                label={`Mode of ${folder}`}
                value={mode}
                options={MODE_OPTIONS}
                onChange={(picked) => setMode(folder, picked)}
              />
              <Button icon={X} aria-label={`Remove ${folder}`} onClick={() => setMode(folder, null)} />
            </div>
          ),
      )}
      <NewProject onAdd={setMode} />
    </Card>
  );
}

function NewProject({ onAdd }: { onAdd(folder: string, mode: Mode): Promise<boolean> }) {
  const seen = useQuery("getOverview", { query: {} }).data?.projects ?? [];
  const listId = useId();
  const [folder, setFolder] = useState("");
  const [mode, setMode] = useState<Mode>("lite");
  const [refused, setRefused] = useState(false);
  async function add(event: SubmitEvent) {
    event.preventDefault();
    const isFull = isFullPath(folder.trim());
    setRefused(!isFull);
    if (isFull && (await onAdd(folder.trim(), mode))) setFolder("");
  }
  return (
    <form className="field" onSubmit={add}>
      <div className="row">
        <input
          className="grow"
          aria-label="A project's folder"
          aria-invalid={refused}
          placeholder="The full path of a project's folder"
          spellCheck={false}
          list={listId}
          value={folder}
          onChange={(event) => setFolder(event.target.value)}
        />
        <datalist id={listId}>
          {seen.map((project) => (
            <option key={project} value={project} />
          ))}
        </datalist>
        <Select label="The new project's mode" value={mode} options={MODE_OPTIONS} onChange={setMode} />
        <Button type="submit" icon={Plus} aria-label="Add the project" />
      </div>
      {refused && (
        <p className="hint bad" role="alert">
          Give the full path, from the root or the drive: that is how agents name their folder.
        </p>
      )}
    </form>
  );
}
