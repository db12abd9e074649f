import { dialectOfRoute } from "../../src/main/dialects/dialects.ts";
import { applyEdits } from "../../src/main/dialects/splice.ts";
import { editsOf } from "../../src/main/dialects/write.ts";

export const dialectOf = ({ path }) => dialectOfRoute(path.split("?")[0]);

/** Each item as `[role, turn, its text or else its call's name]`. */
export const outline = ({ items }) => items.map(({ role, turn, text, call }) => [role, turn, text || call.name]);

export const textsOf = (items) => items.map(({ text }) => text);

/** The JSON text that goes out. `formOf` gives an item's new text, if it has one. */
export function rewritten(dialect, json, { formOf = () => {}, thinkingFrom = 0, ...revision }) {
  const body = JSON.parse(json);
  const prompt = dialect.read(body);
  const withForm = (item) => {
    const text = item.role === "call" ? undefined : formOf(item);
    return { item, form: text === undefined ? undefined : { text, changes: [] } };
  };
  const sent = { system: prompt.head.system.map(withForm), items: prompt.items.map(withForm) };
  const omitted = prompt.thinking.filter(({ after }) => after < thinkingFrom);
  return applyEdits(Buffer.from(json), editsOf(dialect, body, prompt, { ...sent, omitted, ...revision })).toString();
}

export const written = (dialect, body, revision) => JSON.parse(rewritten(dialect, JSON.stringify(body), revision));

export function replyOf(dialect, ...events) {
  const reply = { text: "" };
  for (const event of events) dialect.readReply(event, reply);
  return reply;
}
