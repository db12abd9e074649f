import { Card, NumberField, SettingRow, Switch } from "../../components/index.ts";
import { formatUsd, plural } from "../../lib/format.ts";
import { useQuery } from "../../lib/use-query.ts";
import type { SectionProps } from "./section.ts";

const STEP_USD = 20;

export function DailyLimit({ settings: { dailyLimit }, save }: SectionProps) {
  const { spentUsd, unpricedRequests } = useQuery("getDailyLimit", undefined, { on: ["records"] }).data ?? {};
  const { usd, refuse } = dailyLimit;
  // Above today's spend, so that switching it on stops no agent before a sum has been typed.
  const firstUsd = STEP_USD * (Math.floor((spentUsd ?? 0) / STEP_USD) + 1);
  const unpriced = unpricedRequests ? `, without ${plural(unpricedRequests, "request")} of no known price` : "";
  return (
    <Card title="Daily limit">
      <SettingRow
        label="Limit what API keys spend in a day"
        hint={`Pith tells you when it is reached. Subscriptions, and models with no price, do not count. Today so far: ${formatUsd(spentUsd)}${unpriced}.`}
      >
        <Switch
          label="Limit what API keys spend in a day"
          checked={usd !== null}
          onChange={(on) => save({ dailyLimit: { usd: on ? firstUsd : null } })}
        />
        {usd !== null && (
          <NumberField
            label="Daily limit"
            unit="USD"
            step="any"
            value={usd}
            onCommit={(value) => save({ dailyLimit: { usd: value } })}
          />
        )}
      </SettingRow>
      {usd !== null && (
        <SettingRow
          label="Refuse requests past the limit"
          hint="Agents then stop with an error until midnight. Replies that are under way finish."
        >
          <Switch
            label="Refuse requests past the limit"
            checked={refuse}
            onChange={(on) => save({ dailyLimit: { refuse: on } })}
          />
        </SettingRow>
      )}
    </Card>
  );
}
