/** A filter as plain data. */
export interface FilterDefinition {
  id: string;
  name: string;
  description: string;
  category: string;
  priority: number;
  source: "project" | "global" | "builtin";
  sourceFormat: "omniroute-json" | "rtk-toml-v1";
  /** Differs whenever `spec` does; compiled filters are cached under it. */
  digest: string;
  /** The filter as its format spells it. */
  spec: unknown;
}
