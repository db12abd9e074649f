import { isPlainObject } from "es-toolkit";
import { type ParseError, parse } from "jsonc-parser";
import { useState } from "react";
import { jsonFault } from "../../../shared/json-faults.ts";
import type { Mode } from "../../../shared/settings/modes.ts";
import { Card, Field, Preview, type PreviewBody, Segmented, Select } from "../../components/index.ts";
import { MODE_OPTIONS } from "../../lib/names.ts";
import { useSettings } from "../../lib/settings.ts";
import { EXAMPLES } from "./examples.ts";

const KINDS = [
  { value: "tool", label: "Command output" },
  { value: "user", label: "Message" },
  { value: "request", label: "Request body" },
] as const;
type Kind = (typeof KINDS)[number]["value"];

export function Playground() {
  const config = useSettings(({ settings }) => settings);
  const [kind, setKind] = useState<Kind>("tool");
  const [tried, setMode] = useState<Mode>();
  const mode = tried ?? config.defaultMode;
  const [texts, setTexts] = useState(EXAMPLES);
  const { input, error } = inputOf(kind, texts[kind], texts.command);

  return (
    <Card
      title="Playground"
      description="Try any mode with your settings. Nothing is sent or recorded."
      actions={
        <>
          <Segmented label="Kind of text" value={kind} options={KINDS} onChange={setKind} />
          <Select label="Mode to try" value={mode} options={MODE_OPTIONS} onChange={setMode} />
        </>
      }
    >
      {kind === "tool" && (
        <Field label="Command">
          <input
            className="mono"
            spellCheck={false}
            value={texts.command}
            onChange={(event) => setTexts({ ...texts, command: event.target.value })}
          />
        </Field>
      )}
      <Field label="Text to try" error={error}>
        <textarea
          rows={7}
          spellCheck={false}
          value={texts[kind]}
          onChange={(event) => setTexts({ ...texts, [kind]: event.target.value })}
        />
      </Field>
      {input && <Preview body={{ ...input, mode, config }} />}
    </Card>
  );
}

function inputOf(kind: Kind, text: string, command: string): { input?: PreviewBody; error?: string } {
  if (!text.trim()) return {};
  if (kind === "user") return { input: { messages: [{ role: kind, content: text }] } };
  if (kind === "tool") return { input: { messages: [{ role: kind, content: text }], command: command || undefined } };
  try {
    const request: unknown = JSON.parse(text.trim());
    return isPlainObject(request) ? { input: { request } } : { error: "A request body is a JSON object." };
  } catch {
    const errors: ParseError[] = [];
    parse(text, errors, { disallowComments: true });
    const fault = errors[0] && jsonFault(text, errors[0]);
    return { error: `This is not JSON${fault ? `: ${fault.cause} on line ${fault.line}` : ""}.` };
  }
}
