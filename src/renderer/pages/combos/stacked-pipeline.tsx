import { DEFAULT_PIPELINE } from "../../../shared/settings/pipeline.ts";
import { Button, Card, Loaded } from "../../components/index.ts";
import { useSettings } from "../../lib/settings.ts";
import { useQuery } from "../../lib/use-query.ts";
import { PipelineEditor } from "./pipeline-editor.tsx";

export function StackedPipeline() {
  const { settings, update } = useSettings();
  const query = useQuery("getPlan", { query: { mode: "stacked" } }, { on: ["settings", "combos"] });
  const reset = { stackedPipeline: DEFAULT_PIPELINE, stackedPipelineExplicit: false, compressionComboId: null };
  return (
    <Loaded query={query}>
      {({ comboName, pipeline }) => {
        const isOwn = settings.stackedPipelineExplicit || !comboName;
        const source = isOwn
          ? "These steps run in place of the default combo."
          : `These are the steps of the default combo, ${comboName}. A change here leaves that combo as it is.`;
        return (
          <Card
            title="Stacked pipeline"
            description={`What mode Stacked runs, and Aggressive and Ultra begin with. ${source}`}
            actions={
              isOwn && (
                <Button size="small" onClick={() => update(reset)}>
                  Use the default combo
                </Button>
              )
            }
          >
            <PipelineEditor
              steps={isOwn ? settings.stackedPipeline : pipeline}
              onChange={(stackedPipeline) => update({ stackedPipeline, stackedPipelineExplicit: true })}
            />
          </Card>
        );
      }}
    </Loaded>
  );
}
