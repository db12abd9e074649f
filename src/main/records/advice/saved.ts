import type { AppliedAdvice } from "../../../shared/api/advice.ts";
import type { RequestRecord } from "../../../shared/record.ts";
import type { Sums, Tally } from "../../store/request-sums.ts";
import { summed } from "../figures.ts";

export const ADVISED = ["requests", "tokensSaved", "savedUsd", "priced", "subscription"] as const;

export const byAdvice = ({ advised = [], subscription }: RequestRecord): Tally[] =>
  advised.map(({ advice, tokensSaved, savedUsd }) => ({
    facet: "advice",
    name: advice,
    requests: 1,
    tokensSaved,
    savedUsd: savedUsd ?? 0,
    priced: Number(savedUsd !== null),
    subscription: Number(subscription),
  }));

export function advisedOf(rows: Pick<Sums, (typeof ADVISED)[number]>[]): Pick<AppliedAdvice, "requests" | "saved"> {
  const { requests, tokensSaved, savedUsd, priced, subscription } = summed(rows);
  return {
    requests,
    saved: { usd: priced ? savedUsd : null, tokens: tokensSaved, subscription: subscription > requests / 2 },
  };
}
