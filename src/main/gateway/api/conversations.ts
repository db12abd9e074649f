import { pick } from "es-toolkit";
import {
  type ConversationCall,
  type ConversationSummary,
  conversationEndpoints as endpoints,
} from "../../../shared/api/conversations.ts";
import { ApiError } from "../../../shared/api/errors.ts";
import { type RequestRecord, wasAnswered } from "../../../shared/record.ts";
import { checkpointsOf } from "../../records/checkpoints.ts";
import { figuresIn, summed } from "../../records/figures.ts";
import { MEASURES } from "../../store/request-sums.ts";
import type { Services } from "../services.ts";
import type { Api } from "./api.ts";

const MAX_CALLS = 1000;
const TOTALS = { facet: "total", by: "name", measures: MEASURES } as const;

function callOf(record: RequestRecord): ConversationCall {
  const lost = record.steps.find(({ technique }) => technique === "refetched")?.savedUsd;
  const fields = pick(record, ["id", "turn", "originalTokens", "compressedTokens", "context", "cacheMiss", "misses"]);
  return { ...fields, missesUsd: lost && -lost };
}

export function serveConversations(api: Api, { archive }: Pick<Services, "archive">): void {
  const { requests, sums } = archive;
  const newestOf = (conversation: string, limit: number) => requests.page({ conversation }, limit).requests;

  function summaryOf(latest: RequestRecord): ConversationSummary {
    const totals = summed(sums.since({ scope: `conversation ${latest.conversation}`, start: 0 }, TOTALS));
    return {
      id: latest.conversation,
      lastAt: latest.timestamp,
      ...figuresIn(totals),
      ...pick(latest, ["agent", "project", "model", "mode", "originalTokens", "compressedTokens", "watchOnly"]),
      costUsd: totals.priced ? totals.costUsd : null,
      estimated: totals.estimated > 0,
    };
  }

  api.serve(endpoints.listConversations, () => ({
    conversations: requests.conversations({}).flatMap(({ id }) => newestOf(id, 1).map(summaryOf)),
  }));

  api.serve(endpoints.getConversation, ({ params: { id } }) => {
    const newest = newestOf(id, MAX_CALLS);
    const [latest] = newest;
    if (!latest) throw new ApiError(404, "No conversation has this id. It may have expired or been erased.");
    const calls = newest.filter(wasAnswered).reverse();
    return {
      ...summaryOf(latest),
      calls: calls.map(callOf),
      checkpoints: checkpointsOf(calls),
    };
  });
}
