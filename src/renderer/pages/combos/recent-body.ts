import type { SegmentView } from "../../../shared/record.ts";

/**
 * An Anthropic request that holds the original text of these segments. Each tool result gets its call back, since the
 * call decides how the result is read.
 */
export function bodyOf(segments: readonly SegmentView[], model: string): Record<string, unknown> {
  const messages = segments.flatMap(({ index, role, tool, commandLine, path, before }): object[] => {
    if (role !== "tool") return role === "system" ? [] : [{ role, content: before }];
    const id = `call_${index}`;
    const input = commandLine ? { command: commandLine } : path ? { file_path: path } : {};
    return [
      { role: "assistant", content: [{ type: "tool_use", id, name: commandLine ? "Bash" : (tool ?? "tool"), input }] },
      { role: "user", content: [{ type: "tool_result", tool_use_id: id, content: before }] },
    ];
  });
  return { model, max_tokens: 1024, messages };
}
