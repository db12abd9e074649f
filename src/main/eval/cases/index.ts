import { hash } from "node:crypto";
import { zip } from "es-toolkit";
import { type Case, type Draft, KINDS, type Kind } from "./case.ts";
import { CODE } from "./code.ts";
import { JSON_OUTPUT } from "./json.ts";
import { LOGS } from "./logs.ts";
import { MULTI_TURN } from "./multi-turn.ts";
import { PROSE } from "./prose.ts";

const DRAFTS: Record<Kind, Draft[]> = {
  logs: LOGS,
  "tool-output-json": JSON_OUTPUT,
  code: CODE,
  prose: PROSE,
  "multi-turn": MULTI_TURN,
};

/** Model-written. The kinds take turns, so that a sample, or a run that the cap ends, covers them evenly. */
export const CASES: readonly Case[] = zip(...KINDS.map((kind) => DRAFTS[kind].map((draft) => ({ ...draft, kind }))))
  .flat()
  .filter(Boolean);

export const CORPUS_HASH = hash("sha256", JSON.stringify(CASES)).slice(0, 12);
