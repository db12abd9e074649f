import { z } from "zod";
import { findLoss } from "../compression/validate.ts";
import { checkArguments } from "./arguments.ts";

export interface Validation {
  valid: boolean;
  errors: string[];
}

/** The check that every rewrite of prose must pass: no code, URL, path, heading, version or identifier is lost. */
export function validateCompression(original: string, compressed: string): Validation {
  checkArguments({ original: z.string(), compressed: z.string() }, { original, compressed });
  const context = { catalog: { filters: [], packs: [] }, earlier: [] };
  const emptied = original.trim() && !compressed.trim() ? "all of its text" : undefined;
  const loss = emptied ?? findLoss({ kind: "prose", text: original, commands: [] }, { text: compressed }, context);
  return { valid: !loss, errors: loss ? [`it lost ${loss}`] : [] };
}
