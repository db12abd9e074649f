import { useState } from "react";
import type { CompressionCombo } from "../../../shared/combo.ts";
import type { RequestRecord } from "../../../shared/record.ts";
import { Button, Card, EmptyState, Field, Loaded, Preview, Select } from "../../components/index.ts";
import { formatTime, formatTokens } from "../../lib/format.ts";
import { call } from "../../lib/gateway.ts";
import { agentName } from "../../lib/names.ts";
import { useSettings } from "../../lib/settings.ts";
import { attempt } from "../../lib/toasts.ts";
import { useQuery } from "../../lib/use-query.ts";

const describe = ({ timestamp, agent, sample, turn, originalTokens }: RequestRecord) =>
  `${formatTime(timestamp)} · ${sample ? "sample" : agentName(agent)} · turn ${turn + 1} · ${formatTokens(originalTokens)} tokens`;

export function TryOnRequest({ combos }: { combos: readonly CompressionCombo[] }) {
  // Not refreshed by traffic, so that what is being compared holds still.
  const recent = useQuery("listPreviewable");
  const config = useSettings(({ settings }) => settings);
  const [chosen, choose] = useState<{ combo?: string; conversation?: string }>({});
  const combo = combos.find(({ id }) => id === chosen.combo);
  const playSample = () => attempt(call("playSample")).then(recent.reload);

  return (
    <Card
      title="Try on a recent conversation"
      description="Runs its messages and results as the agent wrote them. Nothing is sent."
      actions={
        <Button size="small" onClick={recent.reload}>
          Refresh
        </Button>
      }
    >
      <Loaded query={recent}>
        {({ requests }) => {
          const request = requests.find(({ conversation }) => conversation === chosen.conversation) ?? requests[0];
          if (!request) {
            const action = <Button onClick={playSample}>Play the sample</Button>;
            return <EmptyState title="No conversation since Pith started" action={action} />;
          }
          const { id, conversation } = request;
          return (
            <>
              <div className="columns">
                <Field label="Pipeline">
                  <Select
                    label="Pipeline to try"
                    value={combo?.id ?? ""}
                    options={[
                      { value: "", label: "What mode Stacked runs" },
                      ...combos.map(({ id, name }) => ({ value: id, label: name })),
                    ]}
                    onChange={(id) => choose({ ...chosen, combo: id })}
                  />
                </Field>
                <Field label="Conversation">
                  <Select
                    label="Conversation"
                    value={conversation}
                    options={requests.map((record) => ({ value: record.conversation, label: describe(record) }))}
                    onChange={(id) => choose({ ...chosen, conversation: id })}
                  />
                </Field>
              </div>
              <Preview key={id} body={{ conversation, mode: "stacked", pipeline: combo?.pipeline, config }} />
            </>
          );
        }}
      </Loaded>
    </Card>
  );
}
