import type { Item, ToolCall } from "../prompt/item.ts";
import type { Place, Prompt } from "../prompt/prompt.ts";
import { HOUR_MS, MINUTE_MS } from "../time.ts";
import { asArray, asObject, asString } from "./json.ts";

const TEXT_PARTS = new Set<unknown>(["text", "input_text", "output_text"]);

interface Result {
  callId: string;
  failed?: boolean;
}

/** Collects a body's parts in order, counting turns and pairing results with their calls. */
export class PromptBuilder {
  readonly prompt: Prompt = {
    head: { tools: [], system: [], markers: [] },
    items: [],
    thinking: [],
    places: { system: [], items: [] },
    structuredOutput: false,
  };
  readonly #calls = new Map<string, ToolCall>();
  #turn = 0;
  #modelSpeaks = false;
  #inHistory = false;

  /** Announces each message of the history. A run of the model's is one turn. */
  begin(speaker: "model" | "client" | "system"): void {
    if (speaker === "model" && !this.#modelSpeaks) this.#turn++;
    this.#modelSpeaks = speaker === "model";
    this.#inHistory ||= speaker !== "system";
  }

  /** Begins a message by its role, and returns the role of its text. */
  beginMessage(role: unknown): Item["role"] {
    const byModel = role === "assistant" || role === "model";
    const system = role === "system" || role === "developer";
    this.begin(byModel ? "model" : system ? "system" : "client");
    return byModel ? "assistant" : system ? "system" : "user";
  }

  /** Adds a string, or each text part of an array. */
  content(role: Item["role"], content: unknown, place: Place, result?: Result): void {
    if (typeof content === "string") this.text(role, content, place, result);
    for (const [at, value] of asArray(content).entries()) {
      const part = asObject(value);
      this.marker(part.cache_control);
      if (TEXT_PARTS.has(part.type)) this.text(role, part.text, [...place, at, "text"], result);
    }
  }

  text(role: Item["role"], text: unknown, place: Place, result?: Result): void {
    if (typeof text !== "string" || !text) return;
    const call = result && this.#calls.get(result.callId);
    const systemPrompt = role === "system" && !this.#inHistory;
    this.#add({ role, text, turn: this.#turn, call, failed: result?.failed, systemPrompt }, place);
  }

  call(call: ToolCall, place: Place): void {
    this.#calls.set(call.id, call);
    this.#inHistory = true;
    this.#add({ role: "call", text: "", turn: this.#turn, call, failed: undefined, systemPrompt: false }, place);
  }

  thinking(text: unknown, place: Place, signature?: string): void {
    this.prompt.thinking.push({ after: this.prompt.items.length, text: asString(text), signature, places: [place] });
  }

  marker(marker: unknown): void {
    if (marker) this.prompt.head.markers.push(asObject(marker).ttl === "1h" ? HOUR_MS : 5 * MINUTE_MS);
  }

  /** The members of a namespace, or of Gemini's list of declarations, count as tools of their own. */
  tools(definitions: unknown, group?: string): void {
    for (const definition of asArray(definitions)) {
      const tool = asObject(definition);
      const name = asString(tool.name ?? asObject(tool.function ?? tool.custom).name ?? tool.type);
      const members = tool.tools ?? tool.functionDeclarations ?? tool.function_declarations;
      this.marker(tool.cache_control);
      if (Array.isArray(members) && group === undefined) this.tools(members, name);
      else this.prompt.head.tools.push({ name, group, definition, deferred: tool.defer_loading === true });
    }
  }

  #add(item: Item, place: Place): void {
    const { head, items, places } = this.prompt;
    (item.systemPrompt ? head.system : items).push(item);
    places[item.systemPrompt ? "system" : "items"].push(place);
  }
}
