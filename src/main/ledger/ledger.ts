import { randomBytes } from "node:crypto";
import type { Fingerprint } from "../cache/fingerprint.ts";
import type { Reply } from "../dialects/dialect.ts";
import type { Item } from "../prompt/item.ts";
import { lastSigned, type Prompt } from "../prompt/prompt.ts";
import type { Db } from "../store/database.ts";
import { type AnsweredEntryRow, type EntryRow, ledgerEntries } from "../store/ledger-entries.ts";
import type { Steps } from "../store/long-jobs.ts";
import { MINUTE_MS } from "../time.ts";
import { Originals } from "./originals.ts";
import { derived, seal, unseal } from "./seal.ts";
import { type Delta, deltaBetween, NOTHING_SENT, type Sent, sentFrom } from "./sent.ts";
import { type Received, type Thread, Threads } from "./threads.ts";

/** The recorded request that a new one extends. */
export type Parent = Pick<
  AnsweredEntryRow,
  "id" | "sentAt" | "promptTokens" | "cachedTokens" | "completionTokens" | "prefix"
>;

/** What the ledger knows of the conversation that a request belongs to. */
export interface Past extends Received {
  conversation: string;
  parent?: Parent;
  /** What the parent sent; it covers the first part of the history. */
  sent: Sent;
  /** This many items have reached the provider: the parent's, and any whose entry could not be written. */
  settled: number;
  /** The history may have gone out in forms that the ledger no longer has, or cannot tell from others. */
  forgotten?: boolean;
}

/** Clients give up retrying a request well within this. */
const RETRY_MS = 15 * MINUTE_MS;

const answerDigest = (link: string, answer: string) => derived("answer", `${link} ${answer.trim()}`);

/** Remembers what was sent for each request, so that a conversation's history is sent the same way every time. */
export class Ledger {
  readonly threads = new Threads();
  readonly originals: Originals;
  readonly #entries: ReturnType<typeof ledgerEntries>;

  constructor(db: Db) {
    this.#entries = ledgerEntries(db);
    this.originals = new Originals(db);
  }

  /** Finds the longest recorded request that this prompt extends with a model answer. */
  find(prompt: Prompt): Past {
    const { items } = prompt;
    const received = this.threads.receive(prompt);
    const { thread, nearest, shared } = received;
    const remembered = nearest?.history.length === shared ? nearest?.outcome : undefined;
    const unrecorded = remembered && remembered.entry === undefined && beginsAnswer(items, shared);
    const found = (conversation: string, sent: Sent, known: Partial<Past>): Past => ({
      ...received,
      conversation,
      sent,
      settled: unrecorded ? shared : sent.forms.length,
      ...known,
    });
    const fresh = () => randomBytes(8).toString("hex");
    try {
      const parent = this.#longestExtended(prompt, thread.links);
      if (parent) {
        const sent = remembered?.entry === parent.id ? remembered.sent : this.#open(parent, thread.links);
        return found(parent.conversation, sent, { parent, forgotten: parent.varies && !parent.fit });
      }
      const conversation = this.#retried(thread)?.conversation ?? fresh();
      if (unrecorded) return found(conversation, remembered.sent, {});
      const carried = prompt.compacted ? this.#carriedOver(prompt) : NOTHING_SENT;
      const forgotten = !carried || (!prompt.compacted && lastSigned(prompt) >= 0 && this.#entries.hasLostAny());
      return found(conversation, carried ?? NOTHING_SENT, { forgotten });
    } catch {
      // A damaged entry will never open, so the conversation begins anew rather than failing on every turn.
      return found(fresh(), NOTHING_SENT, { forgotten: true });
    }
  }

  /** What was sent for this very history, if it was. */
  sentFor({ thread: { links } }: Past): Sent | undefined {
    const entry = this.#entries.best(derived("head", links.at(-1) ?? ""), []);
    return entry && this.#open(entry, links);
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
      sealed: seal(link, deltaBetween(parent ? past.sent : NOTHING_SENT, sent)),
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
  answered(
    { thread: { outcome, links } }: Past,
    { callId, signature, text, usage }: Reply,
    prefix?: Fingerprint,
  ): void {
    if (outcome?.entry === undefined) return;
    this.#entries.addAnswer(outcome.entry, {
      fingerprint: answerDigest(links.at(-1) ?? "", callId ?? text),
      thinking: signature ? answerDigest(links.at(-1) ?? "", signature) : null,
      prefix: JSON.stringify(prefix) ?? null,
      promptTokens: usage ? Math.round(usage.promptTokens) : null,
      completionTokens: usage ? Math.round(usage.completionTokens) : null,
      cachedTokens: usage ? Math.round(usage.cacheReadTokens + usage.cacheWriteTokens) : null,
    });
  }

  noteLoss(): void {
    this.#entries.noteLoss();
  }

  pruning(usedSince: number, maxBytes: number): Steps {
    return this.#entries.pruning(usedSince, maxBytes);
  }

  erase(): void {
    this.#entries.erase();
    this.threads.clear();
  }

  /** The same first request, sent just before and never answered. */
  #retried({ links }: Thread): EntryRow | undefined {
    const twin = this.#entries.latest(derived("head", links.at(-1) ?? ""));
    return twin && !twin.answered && Date.now() - twin.sentAt < RETRY_MS ? twin : undefined;
  }

  /**
   * The turns that outlive a provider's compaction keep their thinking, so they must go as they did. Undefined if that
   * is not known, or would point to text that is gone.
   */
  #carriedOver(prompt: Prompt): Sent | undefined {
    const kept = prompt.items.slice(0, Math.max(lastSigned(prompt), 0)).map((item) => this.threads.formOf(item));
    if (kept.some((known) => !known || known.form?.refersBack)) return undefined;
    return { ...NOTHING_SENT, forms: kept.map((known) => known?.form) };
  }

  #longestExtended({ items: history, thinking }: Prompt, links: readonly string[]): AnsweredEntryRow | undefined {
    let answerEnd = history.length;
    for (let length = history.length - 1; length > 0; length--) {
      if (!beginsAnswer(history, length)) continue;
      const link = links[length - 1] ?? "";
      const turn = history.slice(length, answerEnd);
      const callIds = turn.flatMap(({ role, call }) => (role === "call" && call ? [call.id] : []));
      const text = turn.map((item) => (item.role === "assistant" ? item.text : "")).join("");
      const fingerprints = [...callIds, text, thinking.find(({ after }) => after === length)?.signature ?? text].map(
        (answer) => answerDigest(link, answer),
      );
      const entry = this.#entries.best(derived("head", link), fingerprints);
      if (entry) return entry;
      answerEnd = length;
    }
    return undefined;
  }

  #open(last: EntryRow, links: readonly string[]): Sent {
    const deltas: Delta[] = [];
    for (let row: EntryRow | undefined = last; row; row = row.parent ? this.#entries.get(row.parent) : undefined) {
      deltas.push(unseal(links[row.length - 1] ?? "", row.sealed) as Delta);
    }
    return sentFrom(last.length, deltas.reverse());
  }
}

const beginsAnswer = (history: readonly Item[], at: number) =>
  (history[at]?.turn ?? 0) > (history[at - 1]?.turn ?? Infinity);
