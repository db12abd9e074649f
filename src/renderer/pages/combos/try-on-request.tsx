import { useState } from "react";
import type { RequestRecord } from "../../../shared/record.ts";
import type { PipelineStep } from "../../../shared/settings/pipeline.ts";
import { Button, Card, EmptyState, Field, Loaded, Preview, Select } from "../../components/index.ts";
import { formatTime, formatTokens } from "../../lib/format.ts";
import { call } from "../../lib/gateway.ts";
import { agentName } from "../../lib/names.ts";
import { useSettings } from "../../lib/settings.ts";
import { attempt } from "../../lib/toasts.ts";
import { useQuery } from "../../lib/use-query.ts";
import { bodyOf } from "./recent-body.ts";

const RECENT = 20;

interface NamedPipeline {
  id: string;
  name: string;
  pipeline: PipelineStep[];
}

const describe = ({ timestamp, agent, sample, turn, originalTokens }: RequestRecord) =>
  `${formatTime(timestamp)} · ${sample ? "sample" : agentName(agent)} · turn ${turn + 1} · ${formatTokens(originalTokens)} tokens`;

export function TryOnRequest({ pipelines }: { pipelines: readonly NamedPipeline[] }) {
  // Not refreshed by traffic, so that what is being compared holds still.
  const recent = useQuery("listRequests", { query: { limit: RECENT } });
  const [chosen, choose] = useState<{ pipeline?: string; request?: string }>({});
  const tried = pipelines.find(({ id }) => id === chosen.pipeline) ?? pipelines[0];
  const playSample = () => attempt(call("playSample")).then(recent.reload);

  return (
    <Card
      title="Try on a recent request"
      description="Runs the original text of the parts that Pith changed in that request. Nothing is sent."
      actions={
        <Button size="small" onClick={recent.reload}>
          Refresh
        </Button>
      }
    >
      <Loaded query={recent}>
        {({ requests }) => {
          const request = requests.find(({ id }) => id === chosen.request) ?? requests[0];
          if (!request || !tried) {
            return (
              <EmptyState title="No requests yet" action={<Button onClick={playSample}>Play the sample</Button>} />
            );
          }
          return (
            <>
              <div className="columns">
                <Field label="Pipeline">
                  <Select
                    label="Pipeline to try"
                    value={tried.id}
                    options={pipelines.map(({ id, name }) => ({ value: id, label: name }))}
                    onChange={(pipeline) => choose({ ...chosen, pipeline })}
                  />
                </Field>
                <Field label="Request">
                  <Select
                    label="Request"
                    value={request.id}
                    options={requests.map((record) => ({ value: record.id, label: describe(record) }))}
                    onChange={(id) => choose({ ...chosen, request: id })}
                  />
                </Field>
              </div>
              <Trial id={request.id} pipeline={tried.pipeline} />
            </>
          );
        }}
      </Loaded>
    </Card>
  );
}

function Trial({ id, pipeline }: { id: string; pipeline: PipelineStep[] }) {
  const request = useQuery("getRequest", { params: { id } });
  const config = useSettings(({ settings }) => settings);
  return (
    <Loaded query={request}>
      {({ record, segments, text }) => {
        if (text === "gone") return <EmptyState title="This request's text is no longer in memory" />;
        if (!segments.length) return <EmptyState title="Nothing was changed in this request, so no text was kept" />;
        return <Preview body={{ request: bodyOf(segments, record.model), pipeline, config }} />;
      }}
    </Loaded>
  );
}
