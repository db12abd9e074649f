import { join } from "node:path";
import { pick } from "es-toolkit";
import { anthropic } from "../../dialects/anthropic.ts";
import type { Reply } from "../../dialects/dialect.ts";
import { asArray, asObject, asString, type JsonObject } from "../../dialects/json.ts";
import {
  type CallFacts,
  type Conversation,
  type LineReader,
  type Transcripts,
  timeOf,
} from "../transcripts/conversation.ts";
import { claudeCode } from "./connector.ts";

/** The model named on messages that the client made up, such as notices of errors. */
const NO_MODEL = "<synthetic>";
/** A line that repeats a message as it was sent. */
const MESSAGE_COPY = "api-request-blob";

interface Entry {
  role: "user" | "assistant";
  content: unknown[];
  id?: unknown;
  call?: CallFacts;
}

const isMessage = ({ type }: JsonObject) => type === "user" || type === "assistant";
const blocksOf = (content: unknown) => (typeof content === "string" ? [{ type: "text", text: content }] : content);

/** One agent's lines. Each names its parent, so a rewind shows as a prompt whose parent lies further back. */
class Chain {
  #entries: Entry[] = [];
  /** How many entries there were once each line had been read. */
  readonly #lengths = new Map<unknown, number>();

  add(line: JsonObject): Conversation | undefined {
    // A resumed session may write its history again.
    if (line.uuid && this.#lengths.has(line.uuid)) return undefined;
    const message = asObject(line.message);
    const content = asArray(blocksOf(message.content));
    const isResult = content.some((block) => asObject(block).type === "tool_result");
    // The results of parallel calls each hang from their own call, which is no rewind.
    const opens = line.parentUuid === null || (line.type === "user" && !isResult);
    const ended = opens ? this.#goBackTo(line.parentUuid === null ? 0 : this.#lengths.get(line.parentUuid)) : undefined;
    if (line.type === "user") this.#entries.push({ role: "user", content });
    if (line.type === "assistant" && message.model !== NO_MODEL) this.#addAnswer(message, content, line.timestamp);
    if (line.uuid) this.#lengths.set(line.uuid, this.#entries.length);
    return ended;
  }

  conversation(): Conversation {
    const calls = this.#entries.flatMap(({ call }) => call ?? []);
    const forAnHour = calls.some(({ usage }) => usage?.cacheWriteHourTokens);
    const body = {
      cache_control: { type: "ephemeral", ttl: forAnHour ? "1h" : "5m" },
      messages: this.#entries.map(({ role, content }) => ({ role, content })),
    };
    return { agent: "claude-code", dialect: anthropic, body, callOf: (turn) => calls[turn - 1] };
  }

  #goBackTo(length = Number.POSITIVE_INFINITY): Conversation | undefined {
    if (!this.#entries.slice(length).some(({ call }) => call)) return undefined;
    const ended = this.conversation();
    this.#entries = this.#entries.slice(0, length);
    return ended;
  }

  /** An answer is written a block to a line, and the results of its first calls can come between them. */
  #addAnswer({ id, model, usage }: JsonObject, content: unknown[], timestamp: unknown): void {
    const reply: Reply = { text: "" };
    anthropic.readReply({ usage }, reply);
    const receipt = pick(reply, ["usage", "passes", "tier", "region", "searches"]);
    const last = this.#entries.findLast(({ call }) => call);
    if (last?.call && (last === this.#entries.at(-1) || (id && last.id === id))) {
      for (const block of content) last.content.push(block);
      // Only an answer's last line has counted all of its output.
      if (reply.usage && last.id === id) Object.assign(last.call, receipt);
      return;
    }
    const call = { model: asString(model), at: timeOf(timestamp), ...receipt };
    this.#entries.push({ role: "assistant", content, id, call });
  }
}

function lineReader(): LineReader {
  // Older versions write their subagents' lines into the session's own file.
  const chains = new Map<unknown, Chain>();
  return {
    knows: (line) =>
      isMessage(line)
        ? Array.isArray(blocksOf(asObject(line.message).content))
        : (line.type === MESSAGE_COPY || !asObject(line.message).role) &&
          Boolean(line.type && (line.sessionId ?? line.uuid ?? line.leafUuid ?? line.messageId)),
    add(line) {
      if (!line.uuid && !isMessage(line)) return undefined;
      const agent = line.isSidechain ? (line.agentId ?? "side") : "main";
      const chain = chains.get(agent) ?? new Chain();
      chains.set(agent, chain);
      return chain.add(line);
    },
    finish: () => [...chains.values()].map((chain) => chain.conversation()),
  };
}

export const claudeCodeTranscripts: Transcripts = {
  folders: (env) => [join(claudeCode.configPath(env), "projects")],
  // A description lies beside each subagent's transcript, and large results have files of their own.
  sideFile: /\.meta\.json$|[\\/]tool-results[\\/]/,
  lineReader,
};
