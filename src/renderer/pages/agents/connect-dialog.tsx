import { useState } from "react";
import type { AgentChange, AgentStatus } from "../../../shared/api/agents.ts";
import { Badge, Banner, Button, Dialog, Loaded, SettingRow, Switch } from "../../components/index.ts";
import { call } from "../../lib/gateway.ts";
import { attempt } from "../../lib/toasts.ts";
import { useQuery } from "../../lib/use-query.ts";
import { Faults, WithCode } from "./faults.tsx";

/** The agent's own settings stand in the way, and the message says how. */
const REFUSALS = [409, 422];

/** Shows what connecting would write and cost, before anything is written. */
export function ConnectDialog({ agent, onClose }: { agent: AgentStatus; onClose(): void }) {
  const [approveRecall, setApproveRecall] = useState(agent.connected ? agent.approveRecall : true);
  const [statusLine, setStatusLine] = useState(agent.connected && agent.statusLine);
  const input = { params: { id: agent.id }, body: { approveRecall, statusLine } };
  const preview = useQuery("previewAgent", input);
  async function connect() {
    const body = { ...input.body, digest: preview.data?.digest };
    if (await attempt(call("connectAgent", { ...input, body }))) onClose();
    else await preview.reload();
  }
  const actions = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button variant="primary" disabled={preview.loading || Boolean(preview.error)} onClick={connect}>
        Connect
      </Button>
    </>
  );
  const frame = { title: `Connect ${agent.name}`, size: "wide", actions, onClose } as const;
  if (preview.error && REFUSALS.includes(preview.error.status)) {
    return (
      <Dialog {...frame}>
        <Banner
          tone="bad"
          actions={
            <Button size="small" onClick={preview.reload}>
              Try again
            </Button>
          }
        >
          <WithCode text={preview.error.message} />
        </Banner>
      </Dialog>
    );
  }
  return (
    <Dialog {...frame}>
      <Loaded query={preview}>
        {({ faults, files, upstreams, costs, hasRecall, recallsUnasked, offersStatusLine }) => (
          <div className="stack">
            <Faults faults={faults} />
            {files.map((file) => (
              <FileChange key={file.path} file={file} />
            ))}
            {upstreams.map((url) => (
              <p key={url}>
                Requests go on to <code>{url}</code>, as they do now.
              </p>
            ))}
            {hasRecall && !recallsUnasked && (
              <SettingRow
                label="Allow recall without asking"
                hint="The agent can then fetch the whole of a shortened result. The tool only reads."
              >
                <Switch label="Allow recall without asking" checked={approveRecall} onChange={setApproveRecall} />
              </SettingRow>
            )}
            {offersStatusLine && (
              <SettingRow
                label="Show Pith in the status line"
                hint="The session's spend and saving, the mode, and how long the cache has left."
              >
                <Switch label="Show Pith in the status line" checked={statusLine} onChange={setStatusLine} />
              </SettingRow>
            )}
            <section>
              <h3>What is different through Pith</h3>
              <ul className="agent-costs muted">
                {costs.map((cost) => (
                  <li key={cost}>
                    <WithCode text={cost} />
                  </li>
                ))}
              </ul>
            </section>
          </div>
        )}
      </Loaded>
    </Dialog>
  );
}

export function FileChange({ file: { path, created, holdsSecret, keys } }: { file: AgentChange["files"][number] }) {
  return (
    <figure className="file-change">
      <figcaption className="row spread">
        <code>{path}</code>
        <span className="row">
          {holdsSecret && <Badge>Readable only by you</Badge>}
          {created && <Badge>New file</Badge>}
        </span>
      </figcaption>
      {keys.map(({ key, before, after, appended }) => (
        <pre key={key + after}>
          {before !== null && !appended && <del>{`− ${key} = ${before}`}</del>}
          <ins>{`+ ${key} ${appended ? "+=" : "="} ${after}`}</ins>
        </pre>
      ))}
    </figure>
  );
}
