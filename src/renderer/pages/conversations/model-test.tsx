import { useState } from "react";
import type { OutputOf } from "../../../shared/api/endpoints.ts";
import { Banner, Button, DiffView, SettingRow } from "../../components/index.ts";
import { messageOf } from "../../lib/errors.ts";
import { formatMs } from "../../lib/format.ts";
import { call } from "../../lib/gateway.ts";

interface Trial {
  running?: boolean;
  result?: OutputOf<"testModel">;
  error?: unknown;
}

export function ModelTest({ modelPath }: { modelPath: string | null }) {
  const [{ running, result, error }, setTrial] = useState<Trial>({});
  async function run() {
    setTrial({ running: true });
    try {
      setTrial({ result: await call("testModel", { body: { modelPath: modelPath ?? undefined } }) });
    } catch (error) {
      setTrial({ error });
    }
  }
  return (
    <>
      <SettingRow label="Test" hint="Loads the files afresh and prunes a sample.">
        <Button disabled={running || !modelPath} onClick={run}>
          {running ? "Testing…" : "Test model"}
        </Button>
      </SettingRow>
      {error !== undefined && <Banner tone="bad">{messageOf(error)}</Banner>}
      {result && (
        <>
          <Banner tone="good" title="The model runs.">
            It loaded in {formatMs(result.loadMs)} and pruned this in {formatMs(result.runMs)}.
          </Banner>
          <DiffView before={result.original} after={result.pruned} />
        </>
      )}
    </>
  );
}
