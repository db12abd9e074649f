import { hash } from "node:crypto";
import { plainReply } from "./provider.js";

const BINDS = /-5-[56]/;
const blocksOf = (content) => (typeof content === "string" ? [{ type: "text", text: content }] : (content ?? []));
const isThinking = ({ type }) => type === "thinking";

/** Each block of an Anthropic request, without what a signature does not cover. */
export const flatBlocks = ({ system, messages }) =>
  [...blocksOf(system), ...messages.flatMap(({ content }) => blocksOf(content))].map(
    ({ cache_control, ...block }) => block,
  );

const digestOf = (blocks) => hash("sha1", JSON.stringify(blocks.filter((block) => !isThinking(block))));

/**
 * Signs thinking as Anthropic's newer models do: a block holds only over the system prompt and messages that it was
 * made on, and after the block that it followed. The oldest blocks may be left out.
 */
export class Signer {
  #signed = new Map();
  invalid = [];
  checked = 0;

  /** For `startPith({ respond })`. `signature` is that of the thinking in the latest answer. */
  respond = ({ url, body }) => {
    const blocks = flatBlocks(body);
    const binds = BINDS.test(body.model);
    let previous;
    for (const [at, { signature }] of blocks.entries()) {
      if (!signature) continue;
      const made = this.#signed.get(signature);
      const holds = !made || (made.on === digestOf(blocks.slice(0, at)) && (!previous || previous === made.after));
      if (binds && !holds) this.invalid.push(signature);
      this.checked += Number(Boolean(binds && made));
      previous = signature;
    }
    this.signature = `signed-${this.#signed.size}`;
    this.#signed.set(this.signature, binds ? { on: digestOf(blocks), after: previous } : undefined);
    const reply = plainReply(url, { prompt: JSON.stringify(body).length >> 2, output: 2000 });
    return { ...reply, content: [{ type: "thinking", thinking: "", signature: this.signature }, ...reply.content] };
  };
}
