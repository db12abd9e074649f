import { randomBytes } from "node:crypto";
import type { Fingerprint } from "../cache/fingerprint.ts";
import type { Reply } from "../dialects/dialect.ts";
import type { Item } from "../prompt/item.ts";
import type { Prompt } from "../prompt/prompt.ts";
import type { Db } from "../store/database.ts";
import { type AnsweredEntryRow, type EntryRow, ledgerEntries } from "../store/ledger-entries.ts";
import { derived, seal, unseal } from "./seal.ts";
import { type Delta, deltaBetween, NOTHING_SENT, type Sent, sentFrom } from "./sent.ts";
import { type Received, type Thread, Threads } from "./threads.ts";

/** The recorded request that a new one extends. */
export type Parent = Pick<AnsweredEntryRow, "id" | "sentAt" | "promptTokens" | "cachedTokens" | "prefix">;

/** What the ledger knows of the conversation that a request belongs to. */
export interface Past extends Received {
  conversation: string;
  parent?: Parent;
  /** What the parent sent; it covers the first part of the history. */
  sent: Sent;
  /** This many history items have reached the provider: the parent's, and any whose entry could not be written. */
  settled: number;
}

const answerDigest = (link: string, answer: string) => derived("answer", `${link} ${answer.trim()}`);

/** Remembers what was sent for each request, so that a conversation's history is sent the same way every time. */
export class Ledger {
  readonly threads = new Threads();
  readonly #entries: ReturnType<typeof ledgerEntries>;

  constructor(db: Db) {
    this.#entries = ledgerEntries(db);
  }

  /** Finds the longest recorded request that this prompt extends with a model answer. */
  find(prompt: Prompt): Past {
    const received = this.threads.receive(prompt);
    const { thread, nearest, shared } = received;
    const remembered = nearest?.history.length === shared ? nearest?.outcome : undefined;
    const { parent, sent } = this.#recorded(thread, remembered);
    const unrecorded = remembered && remembered.entry === undefined && beginsAnswer(thread.history, shared);
    return {
      ...received,
      conversation: parent?.conversation ?? randomBytes(8).toString("hex"),
      parent,
      sent,
      settled: unrecorded ? shared : sent.history.length,
    };
  }

  /** Writes a request's entry, before it leaves. Throws if the store cannot be written. */
  record(past: Past, sent: Sent, sentAt: number): void {
    const { thread, conversation, parent } = past;
    const link = thread.links.at(-1);
    if (!link) return;
    const entry = this.#entries.add({
      conversation,
      parent: parent?.id ?? null,
      head: derived("head", link),
      length: thread.history.length,
      sentAt,
      sealed: seal(link, deltaBetween(past.sent, sent)),
    });
    thread.outcome = { sent, entry };
    this.threads.keep(past);
  }

  /** Notes, in memory alone, a request that left without an entry. */
  remember(past: Past, sent: Sent): void {
    past.thread.outcome = { sent };
    this.threads.keep(past);
  }

  /** Notes the provider's answer, which tells this request from others with the same history. */
  answered({ thread: { outcome, links } }: Past, { callId, text, usage }: Reply, prefix?: Fingerprint): void {
    if (outcome?.entry === undefined) return;
    this.#entries.addAnswer(outcome.entry, {
      fingerprint: answerDigest(links.at(-1) ?? "", callId ?? text),
      prefix: JSON.stringify(prefix) ?? null,
      promptTokens: usage ? Math.round(usage.promptTokens) : null,
      cachedTokens: usage ? Math.round(usage.cacheReadTokens + usage.cacheWriteTokens) : null,
    });
  }

  prune(usedSince: number, maxBytes: number): void {
    this.#entries.prune(usedSince, maxBytes);
  }

  erase(): void {
    this.prune(0, 0);
    this.threads.clear();
  }

  #recorded(thread: Thread, remembered: Thread["outcome"]): { parent?: AnsweredEntryRow; sent: Sent } {
    try {
      const parent = this.#longestExtended(thread);
      if (parent)
        return { parent, sent: remembered?.entry === parent.id ? remembered.sent : this.#open(parent, thread) };
    } catch {
      // A damaged entry will never open, so the conversation begins anew rather than failing on every turn.
    }
    return { sent: NOTHING_SENT };
  }

  #longestExtended({ history, links }: Thread): AnsweredEntryRow | undefined {
    let answerEnd = history.length;
    for (let length = history.length - 1; length > 0; length--) {
      if (!beginsAnswer(history, length)) continue;
      const link = links[length - 1] ?? "";
      const turn = history.slice(length, answerEnd);
      const callIds = turn.flatMap(({ role, call }) => (role === "call" && call ? [call.id] : []));
      const text = turn.map((item) => (item.role === "assistant" ? item.text : "")).join("");
      const fingerprints = [...callIds, text].map((answer) => answerDigest(link, answer));
      const entry = this.#entries.best(derived("head", link), fingerprints);
      if (entry) return entry;
      answerEnd = length;
    }
    return undefined;
  }

  #open(last: EntryRow, { history, links }: Thread): Sent {
    const deltas: Delta[] = [];
    for (let row: EntryRow | undefined = last; row; row = row.parent ? this.#entries.get(row.parent) : undefined) {
      deltas.push(unseal(links[row.length - 1] ?? "", row.sealed) as Delta);
    }
    return sentFrom(history.slice(0, last.length), deltas.reverse());
  }
}

const beginsAnswer = (history: readonly Item[], at: number) =>
  (history[at]?.turn ?? 0) > (history[at - 1]?.turn ?? Infinity);
