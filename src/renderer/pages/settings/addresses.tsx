import { Card, NumberField, SettingRow, TextField } from "../../components/index.ts";
import { useGateway } from "../../lib/gateway.ts";
import type { SectionProps } from "./section.ts";

const UPSTREAMS = [
  { key: "anthropicUrl", label: "Anthropic upstream", hint: "Without /v1." },
  { key: "openaiUrl", label: "OpenAI upstream", hint: "With /v1." },
  { key: "geminiUrl", label: "Gemini upstream", hint: "Without a version path." },
  { key: "chatgptUrl", label: "ChatGPT upstream", hint: "For Codex under a ChatGPT login." },
] as const;

const PINNED = "Fixed for this run by a flag or a PITH_ variable.";

export function Addresses({
  settings,
  save,
  pinned,
  listening,
}: SectionProps & { pinned: string[]; listening?: number }) {
  const hosted = useGateway(({ desktop }) => desktop?.hosted);
  const portPinned = pinned.includes("port");
  const moved = !portPinned && listening !== undefined && listening !== settings.port;
  const takesEffect = hosted
    ? "Pith moves once running replies have ended. Restart your agents after that."
    : "Takes effect at the next start.";
  const portHint = moved ? `Pith still listens on ${listening}. ${takesEffect}` : takesEffect;
  return (
    <Card title="Addresses" description="Your agents' keys and prompts go to these upstreams.">
      <SettingRow label="Port" hint={portPinned ? PINNED : portHint}>
        <NumberField
          label="Port"
          min={1}
          max={65_535}
          disabled={portPinned}
          value={portPinned ? (listening ?? settings.port) : settings.port}
          onCommit={(port) => save({ port })}
        />
      </SettingRow>
      {UPSTREAMS.map(({ key, label, hint }) => (
        <SettingRow key={key} label={label} hint={pinned.includes(key) ? PINNED : hint}>
          <TextField
            label={label}
            className="mono url-input"
            disabled={pinned.includes(key)}
            value={settings[key]}
            onCommit={(url) => save({ [key]: url.trim() })}
          />
        </SettingRow>
      ))}
    </Card>
  );
}
