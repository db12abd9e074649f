import { Play, Square } from "lucide-react";
import { type SyntheticEvent, useState } from "react";
import { type AuditProgress, type AuditState, DEFAULT_AUDIT_LIMIT } from "../../../shared/api/audit.ts";
import { Button, Field, Meter, Select } from "../../components/index.ts";
import { formatCount, plural } from "../../lib/format.ts";
import { call } from "../../lib/gateway.ts";
import { attempt } from "../../lib/toasts.ts";
import { useExclusive } from "../../lib/use-exclusive.ts";

const LIMITS = [
  ...[20, DEFAULT_AUDIT_LIMIT, 1000].map((limit) => ({ value: `${limit}`, label: `The newest ${formatCount(limit)}` })),
  { value: `${Number.MAX_SAFE_INTEGER}`, label: "All" },
];

interface StartFormProps {
  last: AuditState["wanted"];
  busy: boolean;
  again: boolean;
  onStarted(): unknown;
}

export function StartForm({ last, busy, again, onStarted }: StartFormProps) {
  const [path, setPath] = useState(last?.path ?? "");
  const [limit, setLimit] = useState(
    LIMITS.find(({ value }) => value === `${last?.limit}`)?.value ?? `${DEFAULT_AUDIT_LIMIT}`,
  );
  const run = useExclusive(async () => {
    await attempt(call("startAudit", { body: { path: path.trim() || undefined, limit: Number(limit) } }));
    await onStarted();
  });
  function start(event: SyntheticEvent) {
    event.preventDefault();
    run();
  }
  return (
    <form className="audit-form" onSubmit={start}>
      <Field label="Folder">
        <input
          value={path}
          placeholder="Empty for the agents' own history"
          spellCheck={false}
          disabled={busy}
          onChange={(event) => setPath(event.target.value)}
        />
      </Field>
      <Field label="Files">
        <Select label="Files" value={limit} options={LIMITS} disabled={busy} onChange={setLimit} />
      </Field>
      <Button type="submit" variant={again ? "default" : "primary"} icon={Play} disabled={busy}>
        {again ? "Run again" : "Run the audit"}
      </Button>
    </form>
  );
}

export function Progress({ progress: { filesDone, files, percent } }: { progress: AuditProgress }) {
  return (
    <div className="audit-progress">
      <p role="status" className="muted">
        {files ? `Replayed ${formatCount(filesDone)} of ${plural(files, "file")}` : "Looking for transcripts"}
      </p>
      <Meter share={percent / 100} />
      <Button size="small" icon={Square} onClick={() => attempt(call("stopAudit"))}>
        Stop
      </Button>
    </div>
  );
}
