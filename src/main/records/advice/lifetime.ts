import { groupBy, maxBy, sumBy } from "es-toolkit";
import { howMany, LIFETIMES, nameOfAgent } from "../../../shared/advice-notes.ts";
import type { AdviceReport } from "../../../shared/api/advice.ts";
import { advisorOf } from "../../agents/advisors.ts";
import type { Setup } from "../../agents/connector.ts";
import type { Tweak } from "../../agents/tweak.ts";
import type { Lifetime } from "../../cache/lifetimes.ts";
import type { HeadUse } from "../../store/heads.ts";
import { type Finding, MIN_SESSIONS, type Traffic } from "./traffic.ts";

/** A replay is not exact. The audit asks as much of a mode. */
const MIN_GAIN = 0.01;

type Verdict = AdviceReport["lifetimes"][number];

const COLUMNS = { "5m": ["fiveUsd", "fiveTokens"], "1h": ["hourUsd", "hourTokens"] } as const;

function costOf(uses: HeadUse[], lifetime: Lifetime) {
  const [usd, tokens] = COLUMNS[lifetime];
  return { usd: sumBy(uses, (use) => use[usd]), tokens: sumBy(uses, (use) => use[tokens]) };
}

/** The share of the prompts' cost that one lifetime saves over the other. */
function gainOf(uses: HeadUse[], to: Lifetime): number {
  const [after, before] = [costOf(uses, to), costOf(uses, to === "1h" ? "5m" : "1h")];
  return 1 - (before.usd ? after.usd / before.usd : after.tokens / before.tokens);
}

/** Each kind of call has a setting of its own. */
export function lifetimesOf(traffic: Traffic, setup: Setup, applied: Tweak[]) {
  const { agent, subscription } = traffic;
  return (["main", "subagent"] as const).flatMap((kind): { verdict: Verdict; finding?: Finding }[] => {
    const uses = traffic.uses.filter((use) => use.kind === kind && use.lifetime);
    const sessions = Object.values(groupBy(uses, ({ session }) => session));
    const current = maxBy(uses, ({ lastAt }) => lastAt)?.lifetime;
    const [five, hour] = [costOf(uses, "5m"), costOf(uses, "1h")];
    if (!current || sessions.length < MIN_SESSIONS || five.tokens === hour.tokens) return [];
    const other = current === "1h" ? "5m" : "1h";
    const gain = gainOf(uses, other);
    const worth = ({ usd, tokens }: typeof five) => ({ usd: usd || null, tokens: Math.round(tokens), subscription });
    const costs = { "5m": worth(five), "1h": worth(hour) };
    const verdict: Verdict = { agent, kind, current, cheaper: gain > 0 ? other : current, costs };
    const tweak = applied.find(({ lifetime, kinds }) => lifetime && kinds.includes(kind));
    if (gain < MIN_GAIN || tweak?.lifetime === other) return [{ verdict }];

    const name = nameOfAgent(agent);
    const title = `Keep ${name}'s cache${kind === "subagent" ? " for subagents" : ""} for ${LIFETIMES[other]}`;
    const pauses = sumBy(uses, (use) => use.pauses);
    const cheaper = sessions.filter((own) => gainOf(own, other) > 0).length;
    const [before, after] = current === "5m" ? [five, hour] : [hour, five];
    const { lifetime: setting } = advisorOf(agent);
    const trade =
      other === "1h"
        ? "Every write to the cache then costs more, and pauses of up to an hour lose nothing."
        : "Every write to the cache then costs less, and a pause of over five minutes loses it.";
    const finding: Finding = {
      id: `${agent}:lifetime${kind === "subagent" ? ":subagents" : ""}`,
      kind: "lifetime",
      title,
      evidence:
        `There ${pauses === 1 ? "was" : "were"} ${howMany(pauses, "pause")} of five minutes to an hour. ` +
        `Replayed at ${LIFETIMES[other]}, prompts cost ${(100 * gain).toFixed(1)}% less, ` +
        `and ${cheaper} of ${howMany(sessions.length, "session")} would have been cheaper.`,
      remedy: [
        tweak ? "Undo the change that you applied." : trade,
        !setting && "Pith knows no setting for it in this client: it is the `ttl` of each `cache_control`.",
        subscription && "Tokens are weighed by their API prices; a plan's limits may weigh them otherwise.",
      ]
        .filter(Boolean)
        .join(" "),
      parts: [],
      effect: "saves",
      perMonth: traffic.monthly(before.usd - after.usd, before.tokens - after.tokens),
      plan:
        setting && !tweak
          ? () => ({ title, lifetime: other, kinds: [kind], tools: [], edits: setting(setup, kind, other) })
          : undefined,
    };
    return [{ verdict, finding }];
  });
}
