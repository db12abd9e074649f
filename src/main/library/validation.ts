import { z } from "zod";
import { DEFAULT_SETTINGS } from "../../shared/settings/compression.ts";
import { findLoss } from "../compression/validate.ts";
import { checkArguments } from "./arguments.ts";

export interface Validation {
  valid: boolean;
  errors: string[];
}

/** The check that every rewrite of prose must pass: no code, URL, path, heading, version or identifier is lost. */
export function validateCompression(original: string, compressed: string): Validation {
  checkArguments({ original: z.string(), compressed: z.string() }, { original, compressed });
  const context = {
    settings: DEFAULT_SETTINGS,
    catalog: { filters: [], packs: [] },
    segment: { role: "user", text: original, turn: 0 },
    earlier: [],
    cacheMarked: false,
  } as const;
  const emptied = original.trim() && !compressed.trim() ? "all of its text" : undefined;
  const loss = emptied ?? findLoss({ kind: "prose", text: original, commands: [] }, { text: compressed }, context);
  return { valid: !loss, errors: loss ? [`it lost ${loss}`] : [] };
}
