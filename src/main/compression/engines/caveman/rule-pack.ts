/** One file of rules, as plain data. */
export interface RulePack {
  language: string;
  category: string;
  /** A user's patterns may backtrack, so the gateway runs them on a worker that it can stop. */
  source: "builtin" | "user";
  /** Differs whenever the rules do; compiled packs are cached under it. */
  digest: string;
}
