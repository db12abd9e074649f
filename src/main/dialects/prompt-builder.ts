import type { Segment, ToolCall } from "../compression/segment.ts";
import { MINUTE_MS, type Prompt } from "./dialect.ts";
import { asArray, asObject, type JsonPath } from "./json.ts";

const TEXT_PARTS = new Set<unknown>(["text", "input_text", "output_text"]);

/** Collects a body's segments in order, counting turns and pairing results with their calls. */
export class PromptBuilder {
  readonly prompt: Prompt = {
    segments: [],
    paths: [],
    thinking: [],
    tools: [],
    cacheMarked: false,
    cachesUnasked: true,
    cacheLifeMs: 5 * MINUTE_MS,
    structuredOutput: false,
  };
  readonly #calls = new Map<string, ToolCall>();
  #turn = 0;
  #modelSpeaks = false;
  #inHistory = false;

  /** Announces each message or item of the history. A run of the model's items is one turn. */
  begin(speaker: "model" | "client" | "system"): void {
    if (speaker === "model" && !this.#modelSpeaks) this.#turn++;
    this.#modelSpeaks = speaker === "model";
    this.#inHistory ||= speaker !== "system";
  }

  /** Begins a message by its role, and returns the role of its text. */
  beginMessage(role: unknown): Segment["role"] {
    const byModel = role === "assistant" || role === "model";
    const system = role === "system" || role === "developer";
    this.begin(byModel ? "model" : system ? "system" : "client");
    return byModel ? "assistant" : system ? "system" : "user";
  }

  /** Adds a string, or each text part of an array. */
  content(role: Segment["role"], content: unknown, path: JsonPath, result?: Result): void {
    if (typeof content === "string") this.text(role, content, path, result);
    for (const [at, value] of asArray(content).entries()) {
      const part = asObject(value);
      this.noteMarker(part.cache_control);
      if (TEXT_PARTS.has(part.type)) this.text(role, part.text, [...path, at, "text"], result);
    }
  }

  text(role: Segment["role"], text: unknown, path: JsonPath, result?: Result): void {
    if (typeof text !== "string" || !text) return;
    const call = result && this.#calls.get(result.callId);
    const systemPrompt = role === "system" && !this.#inHistory;
    this.#add({ role, text, turn: this.#turn, call, failed: result?.failed, systemPrompt }, path);
  }

  call(call: ToolCall): void {
    this.#calls.set(call.id, call);
    this.#inHistory = true;
    this.#add({ role: "call", text: "", turn: this.#turn, call, failed: undefined, systemPrompt: false }, []);
  }

  noteMarker(marker: unknown): void {
    if (!marker) return;
    this.prompt.cacheMarked = true;
    if (asObject(marker).ttl === "1h") this.prompt.cacheLifeMs = 60 * MINUTE_MS;
  }

  tools(definitions: unknown): void {
    for (const tool of asArray(definitions)) {
      this.prompt.tools.push(tool);
      this.noteMarker(asObject(tool).cache_control);
    }
  }

  #add(segment: Segment, path: JsonPath): void {
    this.prompt.segments.push(segment);
    this.prompt.paths.push(path);
  }
}

interface Result {
  callId: string;
  failed?: boolean;
}
