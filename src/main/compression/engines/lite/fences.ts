import type { Passage } from "../../../reading/passage.ts";
import type { Rewrite } from "../../step.ts";

const FENCE = /^ {0,8}(`{3,}|~{3,})([^`~]*)$/;

/**
 * Rewrites a result around its fenced code. Some clients fence a command's whole output, so there only a fence that
 * names a language counts. One that is never closed is more likely an underline.
 */
export function aroundFences({ text, kind }: Passage, step: (text: string) => Rewrite | undefined): Rewrite {
  const removed: string[] = [];
  const rewrite = (part: string) => {
    const result = step(part);
    removed.push(...(result?.removed ?? []));
    return result?.text ?? part;
  };
  if (!/```|~~~/.test(text)) return { text: rewrite(text), removed };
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
  return { text: pieces.join("\n"), removed };
}

const CODE_LINE =
  /^\s{0,40}(?:(?:def|class|import|from|function|const|let|var|return|if|elif|else|for|while|try|fn|pub|func|package|use|export|#include)\b|[\w.[\]]{1,80} [-+:]?= \S|[a-zA-Z_].*(?:[;{]|\):)\s*$)/;
const SNIFFED_LINES = 300;
const CODE_SHARE = 0.25;

/** Any program may print a file. If most of its output reads as source, an edit may quote it. */
export function looksLikeCode(text: string): boolean {
  const lines = new Set(text.split("\n", SNIFFED_LINES).filter((line) => line.trim() && line.length < 500));
  const code = [...lines].filter((line) => CODE_LINE.test(line)).length;
  return code > 1 && code >= lines.size * CODE_SHARE;
}
