import { join } from "node:path";
import Database from "better-sqlite3";
import { attempt } from "es-toolkit";
import type { RequestRecord, Usage } from "../../shared/record.ts";
import type { CallFacts, Conversation } from "../agents/transcripts/conversation.ts";
import { DATABASE_FILE } from "../store/database.ts";
import { MINUTE_MS } from "../time.ts";

/** A transcript dates a call by its start or by its answer. */
const [BEFORE_MS, AFTER_MS] = [30 * MINUTE_MS, MINUTE_MS];

const RECORD_OF_CALL = `
  SELECT json FROM requests INDEXED BY requests_by_time
  WHERE timestamp BETWEEN @from AND @to AND json ->> '$.usage.promptTokens' = @promptTokens
    AND json ->> '$.usage.cacheReadTokens' = @cacheReadTokens AND json ->> '$.usage.completionTokens' = @completionTokens
  ORDER BY timestamp DESC LIMIT 1`;

function withoutCuts(usage: Usage, { originalTokens, compressedTokens, watchOnly, turn, cacheMiss }: RequestRecord) {
  if (watchOnly || !usage.promptTokens) return usage;
  const promptTokens = usage.promptTokens + originalTokens - compressedTokens;
  if (!turn || (cacheMiss && cacheMiss.cause !== "checkpoint")) return { ...usage, promptTokens };
  // Without Pith, the cache would have held what was cut, and what a checkpoint lost.
  const cachedShare = (usage.cacheReadTokens + (cacheMiss?.tokens ?? 0)) / usage.promptTokens;
  return { ...usage, promptTokens, cacheReadTokens: promptTokens * Math.min(cachedShare, 1) };
}

/**
 * The transcript of a call that went through Pith has the whole text, but the usage of the shortened prompt. This puts
 * back what the records in `dataDir` say was cut, if they can be read.
 */
export function undoingOwnCuts(dataDir?: string): (conversation: Conversation) => Conversation {
  const open = (folder: string) => new Database(join(folder, DATABASE_FILE), { readonly: true });
  const records = dataDir && attempt(() => open(dataDir).prepare(RECORD_OF_CALL).pluck())[1];
  if (!records) return (conversation) => conversation;

  const restored = (call?: CallFacts): CallFacts | undefined => {
    if (!call?.usage || !call.at) return call;
    const wanted = { ...call.usage, from: call.at - BEFORE_MS, to: call.at + AFTER_MS };
    const [, json] = attempt(() => records.get(wanted) as string | undefined);
    return json ? { ...call, usage: withoutCuts(call.usage, JSON.parse(json)) } : call;
  };
  return (conversation) => ({ ...conversation, callOf: (turn) => restored(conversation.callOf(turn)) });
}
