import { isMarker } from "../../prompt/notes.ts";
import { isNarrowRead, readLines, THINNED_NOTE } from "../../reading/gutter.ts";
import type { Passage } from "../../reading/passage.ts";
import type { Rewrite, Step } from "../step.ts";

const NUMBER_EVERY = 10;
const MIN_THINNED_LINES = 20;

/** Keeps the number of every tenth line, and of each line whose number could not be counted from the one above. */
function thinGutter(passage: Passage): Rewrite | undefined {
  const lines = readLines(passage);
  const last = lines.findLastIndex(({ number }) => number !== undefined);
  const body = lines.slice(0, last + 1);
  const first = body.findIndex(({ number }) => number !== undefined);
  // Other text among or after the lines could not be told from them.
  const isPlainRead =
    body.slice(first).every(({ number, raw }) => number !== undefined || isMarker(raw)) &&
    lines.slice(last + 1).every(({ raw }) => !raw.trim() || isMarker(raw));
  if (!isPlainRead || body.length - first < MIN_THINNED_LINES) return undefined;
  const thinned = lines.map(({ raw, content, number }, at) => {
    if (number === undefined) return raw;
    const isCountable = lines[at - 1]?.number === number - 1 && number % NUMBER_EVERY !== 0 && at !== last;
    const isMistakable = isMarker(content) || /^\s*\d+(?:\s|[→:|]|$)/.test(content);
    return isCountable && !isMistakable ? content : raw.trimStart();
  });
  const short = thinned.toSpliced(first, 0, THINNED_NOTE).join("\n");
  return short.length < passage.text.length ? { text: short, rules: ["gutter"] } : undefined;
}

/** Runs last of all, after Lite has compared the read with earlier results. */
export const THIN_GUTTER: Step = {
  engine: "rtk",
  technique: "rtk-file-reads",
  does: "Keeps every tenth of the line numbers that the client's read tool added.",
  alwaysCounts: true,
  run(passage, { item, editsByLine }) {
    // An agent without tools describes its edit format in prose, which may well go by number.
    const needsNumbers = editsByLine || !item.call || isNarrowRead(passage);
    return passage.numberedBy === "client" && passage.repeatable && !needsNumbers ? thinGutter(passage) : undefined;
  },
};
