import { xor } from "es-toolkit";
import { useState } from "react";
import { BETWEEN_SESSIONS } from "../../../shared/advice-notes.ts";
import type { AdviceItem } from "../../../shared/api/advice.ts";
import { Button, Dialog, Loaded, SettingRow, Switch } from "../../components/index.ts";
import { call } from "../../lib/gateway.ts";
import { attempt } from "../../lib/toasts.ts";
import { useQuery } from "../../lib/use-query.ts";
import { FileChange } from "../agents/connect-dialog.tsx";

/** Shows what applying would write, before anything is written. */
export function ApplyDialog({ item, onClose }: { item: AdviceItem; onClose(): void }) {
  const [keep, setKeep] = useState<string[]>([]);
  const params = { id: item.id };
  const keepsAll = keep.length > 0 && keep.length === item.parts.length;
  const preview = useQuery("previewAdvice", { params, body: { keep } }, { enabled: !keepsAll });
  async function apply() {
    if (await attempt(call("applyAdvice", { params, body: { keep, digest: preview.data?.digest } }))) onClose();
    else await preview.reload();
  }
  const actions = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button variant="primary" disabled={keepsAll || preview.loading || Boolean(preview.error)} onClick={apply}>
        Apply
      </Button>
    </>
  );
  return (
    <Dialog title={item.title} size="wide" actions={actions} onClose={onClose}>
      <div className="stack">
        {item.parts.map(({ name, loses }) => (
          <SettingRow key={name} label={`Switch off ${name}`} hint={`It is needed for ${loses}.`}>
            <Switch
              label={`Switch off ${name}`}
              checked={!keep.includes(name)}
              onChange={() => setKeep(xor(keep, [name]))}
            />
          </SettingRow>
        ))}
        {!keepsAll && (
          <Loaded query={preview}>
            {({ files }) => files.map((file) => <FileChange key={file.path} file={file} />)}
          </Loaded>
        )}
        <p className="muted">{BETWEEN_SESSIONS}</p>
      </div>
    </Dialog>
  );
}
