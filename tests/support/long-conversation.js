const word = (number) => String(number).replace(/\d/g, (digit) => "bcdfghjklm"[digit]);

/** Prose that differs from turn to turn, with filler to prune, protected items and a negation. */
export const explanation = (turn) =>
  [
    `Step ${turn} concerns \`loadCart${turn}\` in src/cart/part${turn}.ts.`,
    ...Array.from(
      { length: 8 },
      (_, at) => `It is really quite a stale entry of the cache that we call ${word(turn * 10 + at)}.`,
    ),
    "We must not drop the index.",
  ].join(" ");

export const jobOutput = (turn) =>
  Array.from(
    { length: 60 },
    (_, at) => `batch ${word(turn)} row ${word(at * 7919)} holds ${word(at * turn + 3)} for later`,
  ).join("\n");

/** Chat Completions messages: a task, then `turns` explained commands with their results. */
export function longConversation(turns, task = "Find out why the cart is stale.") {
  const messages = [{ role: "user", content: task }];
  for (let turn = 1; turn <= turns; turn++) {
    const id = `call_${turn}`;
    const call = {
      id,
      type: "function",
      function: { name: "bash", arguments: JSON.stringify({ command: `./job ${turn}` }) },
    };
    messages.push(
      { role: "assistant", content: explanation(turn), tool_calls: [call] },
      { role: "tool", tool_call_id: id, content: jobOutput(turn) },
    );
  }
  return messages;
}
