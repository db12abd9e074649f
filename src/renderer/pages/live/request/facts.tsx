import { groupBy, sumBy } from "es-toolkit";
import type { ReactNode } from "react";
import { CHARGES, type RequestRecord } from "../../../../shared/record.ts";
import { MODE_GUIDE, type PlanSource } from "../../../../shared/settings/modes.ts";
import { Card } from "../../../components/index.ts";
import { formatCount, formatPercent, formatUsd, percentOf } from "../../../lib/format.ts";
import { causeName, engineName, stepName } from "../../../lib/names.ts";
import { useQuery } from "../../../lib/use-query.ts";

const SOURCES: Record<PlanSource, string> = {
  "request-header": "a request header",
  "routing-override": "an override",
  "active-profile": "the active combo",
  "auto-trigger": "auto-trigger",
  default: "the default",
  off: "the off setting",
};

const ULTRA_TIERS = {
  slm: "small model",
  heuristic: "heuristic",
  "heuristic-fallback": "heuristic, as the model failed",
};

type Fact = [name: string, value: ReactNode];

/** Facts without a value are left out. */
function FactList({ facts }: { facts: Fact[] }) {
  return (
    <dl className="facts">
      {facts
        .filter(([, value]) => value)
        .map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
    </dl>
  );
}

export function Facts({ record }: { record: RequestRecord }) {
  const { steps, skips, compressionComboId } = record;
  const bill = billFacts(record);
  const combos = useQuery("listCombos", undefined, { enabled: Boolean(compressionComboId) }).data?.combos;
  const combo = combos?.find(({ id }) => id === compressionComboId)?.name ?? compressionComboId;
  return (
    <>
      <div className="fact-cards">
        <Card title="Plan">
          <FactList facts={planFacts(record, combo)} />
        </Card>
        <Card title="Tokens saved by step">
          {steps.length ? (
            <FactList facts={steps.map((step) => [stepName(step), formatCount(step.tokensSaved)])} />
          ) : (
            <p className="muted">No step changed this request.</p>
          )}
        </Card>
        <Card title={billTitle(record)}>
          {bill.length ? <FactList facts={bill} /> : <p className="muted">The reply carried no usage.</p>}
        </Card>
      </div>
      {skips.length > 0 && (
        <Card title="Skipped">
          <ul className="skips">
            {Array.from(new Set(skips.map(({ step, reason }) => `${step}: ${reason}`)), (skip) => (
              <li key={skip}>{skip}</li>
            ))}
          </ul>
        </Card>
      )}
    </>
  );
}

function billTitle({ sample, usageEstimated }: RequestRecord): string {
  if (sample) return "Simulated bill";
  return usageEstimated ? "Estimated by Pith" : "Reported by the provider";
}

function billFacts({ charges, usage, costUsd, cacheMiss }: RequestRecord): Fact[] {
  if (charges) {
    const lines = charges.map(
      ({ kind, tokens, usd }): Fact => [
        CHARGES[kind],
        [tokens && formatCount(tokens), usd !== null && formatUsd(usd)].filter(Boolean).join(" · "),
      ],
    );
    return [
      ...lines,
      ["Cache miss", cacheMiss && causeName(cacheMiss)],
      ["Lost to the miss", cacheMiss && formatUsd(cacheMiss.usd)],
    ];
  }
  // An older record has no invoice.
  if (!usage) return [];
  return [
    ["Prompt tokens", formatCount(usage.promptTokens)],
    [CHARGES.cacheRead, formatCount(usage.cacheReadTokens)],
    [CHARGES.cacheWrite, formatCount(usage.cacheWriteTokens)],
    [CHARGES.output, formatCount(usage.completionTokens)],
    ["Cost of the prompt", formatUsd(costUsd)],
  ];
}

function planFacts(record: RequestRecord, combo: ReactNode): Fact[] {
  const { mode, source, outputStyles, checkpoint, ultraTier, steps, originalTokens } = record;
  // Each is a share of the same whole, so that they add up to "Shorter by".
  const shares = Object.entries(groupBy(steps, ({ engine }) => engine)).map(([engine, own]): Fact => {
    const tokens = sumBy(own, ({ tokensSaved }) => tokensSaved);
    return [
      `${tokens < 0 ? "Lost to" : "Saved by"} ${engineName(engine)}`,
      formatPercent(percentOf(tokens, originalTokens)),
    ];
  });
  return [
    ["Mode", MODE_GUIDE[mode].label],
    ["Chosen by", SOURCES[source]],
    ["Combo", combo],
    ["Output styles", outputStyles.join(", ")],
    ["Pruned by", ultraTier && ULTRA_TIERS[ultraTier]],
    ["Checkpoint", checkpoint?.reason],
    ["Cost of the lost cache", checkpoint && formatUsd(checkpoint.costUsd)],
    ...shares,
  ];
}
