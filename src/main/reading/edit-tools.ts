import { readable } from "../prompt/item.ts";
import type { Tool } from "../prompt/prompt.ts";

const EDITS = /edit|replace|patch|insert|diff|write|modify|update/i;
/** A parameter such as `start_line`, a built-in editor with an insert command, or a format with `:start_line:`. */
const BY_LINE =
  /"\w*(?:[lL]ine_?(?:[nN]um\w*|[nN]o|[sS]tart|[rR]ange)|(?:start|end|insert|from|to|first|last|after)_?[lL]ine\w*|line)":|"text_editor_|:start_line:/;

/** Whether the agent has a tool that changes files by line number. */
export const editsByLine = (tools: readonly Tool[]): boolean =>
  tools.some(({ name, definition }) => EDITS.test(name) && BY_LINE.test(readable(definition)));
