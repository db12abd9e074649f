import type { Segment } from "../segment.ts";
import type { Part } from "./passage.ts";

/** Splits the segment at `index` into wrapper text and passages. It looks at no later segment. */
export function readSegment(segments: readonly Segment[], index: number): Part[] {
  const segment = segments[index];
  if (!segment) return [];
  return [{ text: segment.text, kind: segment.role === "tool" ? "other" : "prose", commands: [] }];
}
