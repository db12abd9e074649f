import { hash } from "node:crypto";
import { LRUCache } from "lru-cache";
import type { RequestRecord, Usage } from "../../shared/record.ts";
import type { Fingerprint } from "../cache/fingerprint.ts";
import { type Cached, missOf } from "../cache/miss.ts";
import { cacheTermsOf, MIN_PREFIX_TOKENS } from "../cache/terms.ts";
import type { Reply } from "../dialects/dialect.ts";
import { turnOf } from "../prompt/prompt.ts";
import { opensWithSummary } from "../reading/conventions.ts";
import { headAtMost, type Layout } from "./layout.ts";
import { totalOf } from "./sizes.ts";
import type { Draft, Turn } from "./turn.ts";

export interface Answered {
  turn: Turn;
  draft: Draft;
  layout: Layout;
  prefix: Fingerprint;
  reply?: Reply;
  watchOnly?: boolean;
  /** Its session or folder, within which an answer tells one request from another. */
  scope?: string;
  /** What a token cost for not being read, if that is known. */
  unreadUsd?: number;
}

/** Compares what each request read from the cache with what the one before had left there. */
export class CacheWatch {
  /** By the answer, since the ledger cannot find the request before one whose history the client has rewritten. */
  readonly #byAnswer = new LRUCache<string, Cached>({ max: 1000 });
  /** Models that cache unasked. A local one speaks the same dialect and may keep nothing. */
  readonly #caching = new LRUCache<string, true>({ max: 100 });

  observe(answered: Answered): Pick<RequestRecord, "cacheMiss" | "cache"> {
    const { turn, prefix, reply, scope } = answered;
    // The first pass is the one that read the prompt as it was sent.
    const usage = reply?.passes?.[0] ?? reply?.usage;
    if (!reply || !usage) return {};
    const cacheMiss = this.#missOf(answered, usage);
    const tokens = this.#leftBy(prefix, usage.promptTokens, usage.cacheReadTokens + usage.cacheWriteTokens);
    const answer = reply.callId ?? reply.text;
    if (answer) this.#byAnswer.set(keyOf(scope, answer), { sentAt: turn.now, tokens, prefix });
    const { lifeMs, marked } = cacheTermsOf(turn.prompt, turn.price, turn.seenLifeMs);
    const until = turn.now + (prefix.markers.at(-1) ?? lifeMs);
    return { cacheMiss, cache: tokens >= MIN_PREFIX_TOKENS ? { until, promised: marked } : undefined };
  }

  #leftBy({ model, markers }: Fingerprint, promptTokens: number, reported: number): number {
    if (markers.length) return reported;
    if (reported) this.#caching.set(model, true);
    return this.#caching.get(model) ? promptTokens : 0;
  }

  #missOf(answered: Answered, usage: Usage): RequestRecord["cacheMiss"] {
    const { turn, draft, layout, prefix, watchOnly, scope, unreadUsd } = answered;
    const { prompt, past, now } = turn;
    const answers = turnOf(prompt);
    if (!answers || prompt.heldByProvider === "continues") return undefined;
    const answerAt = prompt.items.findIndex((item) => item.turn === answers);
    const goesOn = past.parent && past.sent.forms.length === answerAt;
    const before = goesOn ? this.#ofParent(turn, prefix) : this.#rewritten(turn, answerAt, scope);
    if (!before) return undefined;
    // After a rewind the request before is an old one, with no pause since.
    const wentBack = goesOn && (past.nearest?.history.at(-1)?.turn ?? 0) > answers;
    const byPith = !watchOnly && (draft.checkpoint || layout.changedAt !== undefined);
    const miss = missOf(wentBack ? { ...before, sentAt: now } : before, {
      now,
      prefix,
      usage,
      headTokens: headAtMost(layout),
      newTokens: totalOf(layout.stretches.slice(1 + answerAt), watchOnly ? "before" : "after"),
      unmarkedLifeMs: prompt.unaskedCacheMs ?? Infinity,
      changedBy: !goesOn || wentBack ? "history" : byPith ? "checkpoint" : undefined,
    });
    return miss && { ...miss, usd: unreadUsd === undefined ? null : miss.tokens * unreadUsd };
  }

  #ofParent({ past: { parent } }: Turn, now: Fingerprint): Cached | undefined {
    if (!parent?.promptTokens) return undefined;
    const prefix: Fingerprint | undefined = parent.prefix ? JSON.parse(parent.prefix) : undefined;
    const tokens = this.#leftBy(prefix ?? now, parent.promptTokens, parent.cachedTokens ?? 0);
    return { sentAt: parent.sentAt, tokens, prefix };
  }

  /** A compaction keeps the last answer too, but puts new text in place of the old, so no cache is lost. */
  #rewritten({ prompt, past }: Turn, answerAt: number, scope?: string): Cached | undefined {
    if (!past.parent && opensWithSummary(prompt)) return undefined;
    const last = prompt.items.slice(answerAt);
    const text = last.map((item) => (item.role === "assistant" ? item.text : "")).join("");
    const answers = [...last.flatMap(({ role, call }) => (role === "call" && call ? call.id : [])), text];
    return answers.map((answer) => this.#byAnswer.get(keyOf(scope, answer))).find(Boolean);
  }
}

const keyOf = (scope: string | undefined, answer: string) => hash("sha256", `${scope} ${answer.trim()}`, "base64url");
