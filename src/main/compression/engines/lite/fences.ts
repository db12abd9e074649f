import type { Passage } from "../../reading/passage.ts";

const FENCE = /^ {0,8}(`{3,}|~{3,})([^`~]*)$/;

/**
 * Rewrites a result around its fenced code. Some clients fence a command's whole output, so there only a fence that
 * names a language counts. One that is never closed is more likely an underline.
 */
export function aroundFences({ text, kind }: Passage, rewrite: (text: string) => string): string {
  if (!/```|~~~/.test(text)) return rewrite(text);
  const lines = text.split("\n");
  const pieces: string[] = [];
  let done = 0;
  let open: { at: number; mark: string; isCode: boolean } | undefined;
  for (const [at, line] of lines.entries()) {
    const [, mark, info = ""] = FENCE.exec(line) ?? [];
    if (!mark) continue;
    if (!open) open = { at, mark, isCode: kind !== "shell" || Boolean(info.trim()) };
    else if (mark.startsWith(open.mark) && !info.trim()) {
      if (open.isCode) {
        if (open.at > done) pieces.push(rewrite(lines.slice(done, open.at).join("\n")));
        pieces.push(lines.slice(open.at, at + 1).join("\n"));
        done = at + 1;
      }
      open = undefined;
    }
  }
  if (done < lines.length) pieces.push(rewrite(lines.slice(done).join("\n")));
  return pieces.join("\n");
}
