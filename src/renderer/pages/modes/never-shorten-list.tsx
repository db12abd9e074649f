import { Plus, X } from "lucide-react";
import { type SubmitEvent, useState } from "react";
import { Button, Card } from "../../components/index.ts";
import { useSettings } from "../../lib/settings.ts";

export function NeverShortenList() {
  return (
    <Card
      title="Never shorten"
      description="Results of these commands and reads of these paths pass whole in every mode. A password or key in a command is not kept, and matches any."
    >
      <div className="columns">
        <Entries list="commands" noun="command" placeholder="The start of a command: terraform plan" />
        <Entries list="paths" noun="path" placeholder="A path or glob: **/*.sql" />
      </div>
    </Card>
  );
}

function Entries({ list, noun, placeholder }: { list: "commands" | "paths"; noun: string; placeholder: string }) {
  const { settings, update } = useSettings();
  const [draft, setDraft] = useState("");
  const entries = [...new Set(settings.neverShorten[list])];
  const save = (next: string[]) => update({ neverShorten: { [list]: [...new Set(next)] } });
  async function add(event: SubmitEvent) {
    event.preventDefault();
    if (draft.trim() && (await save([...entries, draft.trim()]))) setDraft("");
  }
  return (
    <div className="field">
      <form className="row" onSubmit={add}>
        <input
          className="grow"
          aria-label={`A ${noun} never to shorten`}
          placeholder={placeholder}
          spellCheck={false}
          value={draft}
          onChange={(event) => setDraft(event.target.value)}
        />
        <Button type="submit" icon={Plus} aria-label={`Add the ${noun}`} />
      </form>
      {entries.map((entry) => (
        <p key={entry} className="code-block code-line">
          <code>{entry}</code>
          <Button
            variant="quiet"
            size="small"
            icon={X}
            aria-label={`Remove ${entry}`}
            onClick={() => save(entries.filter((other) => other !== entry))}
          />
        </p>
      ))}
    </div>
  );
}
