export const MCP_SERVER = "pith";
export const RECALL_TOOL = "pith_recall";
export const MCP_RECALL_TOOL = `mcp__${MCP_SERVER}__${RECALL_TOOL}`;

/** About what its definition adds to a prompt, in o200k tokens. */
export const RECALL_TOOL_TOKENS = 150;

/** The recall tool's name in this client, and the id of an item's original. */
export interface Recall {
  tool: string;
  id: string;
}

/** Pith's own words inside a prompt. */
export const marker = (text: string): string => `[pith: ${text}]`;

/**
 * Stands in place of what was left out; `what` gives its size, as in "120 passing tests". Only reads and searches
 * are offered for repeating, since any other command may have effects.
 */
export function omissionMarker(
  what: string,
  passage: { repeatable?: boolean },
  { recall }: { recall?: Recall },
): string {
  const leftOut = `${what} left out of this view`;
  if (recall) return marker(`${leftOut}; ${recall.tool} id=${recall.id} has all`);
  return marker(passage.repeatable ? `${leftOut}; repeat the call to see all` : leftOut);
}

export const isMarker = (line: string): boolean => line.startsWith("[pith: ");

/** The start of a text on one line, for a marker to quote. No character is cut in half. */
export function excerpt(text: string, length: number): string {
  const line = text
    .trimStart()
    .slice(0, length * 4)
    .replace(/\s+/g, " ")
    .trimEnd();
  return line.length <= length ? line : `${line.slice(0, length).replace(/[\ud800-\udbff]$/, "")}…`;
}

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;
