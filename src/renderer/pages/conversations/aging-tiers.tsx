import { Card, NumberField } from "../../components/index.ts";
import { useSettings } from "../../lib/settings.ts";
import { AgeCachedHistory } from "../modes/age-cached-history.tsx";

const MAX_TURNS = 100;
const TIERS = [
  { key: "verbatim", name: "As sent", hint: "Left as the model first saw it." },
  { key: "light", name: "Lite", hint: "Whitespace and repeats go." },
  { key: "moderate", name: "Caveman", hint: "Filler goes, and filters cut harder." },
] as const;

export function AgingTiers() {
  const { settings, update } = useSettings();
  const { thresholds } = settings.aggressive;
  const limits = [1, ...TIERS.map(({ key }) => thresholds[key]), MAX_TURNS];
  return (
    <Card
      title="Aging"
      description={
        <>
          In the <a href="#/modes">modes</a> Aggressive and Ultra, old turns are shortened by their age. That happens
          only at checkpoints, since each rewrite of history loses the provider's cache.
        </>
      }
    >
      <ol className="tiers">
        {TIERS.map(({ key, name, hint }, at) => (
          <li key={key}>
            <p className="strong">{name}</p>
            <div className="row">
              <span className="muted">up to</span>
              <NumberField
                label={`${name} up to`}
                unit="turns"
                min={limits[at]}
                max={limits[at + 2]}
                value={thresholds[key]}
                onCommit={(turns) => update({ aggressive: { thresholds: { [key]: turns } } })}
              />
            </div>
            <p className="hint">{hint}</p>
          </li>
        ))}
        <li>
          <p className="strong">Summarised</p>
          <div className="row muted">anything older</div>
          <p className="hint">Sooner for spent results and in Ultra; later for a file in use.</p>
        </li>
      </ol>
      <AgeCachedHistory />
    </Card>
  );
}
