// The package's entry for programs. Nothing that it imports may load SQLite or Electron.
export type { SettingsPatch, StyleChoice } from "../../shared/settings/compression.ts";
export type { Mode } from "../../shared/settings/modes.ts";
export { OUTPUT_STYLE_CATALOG, type OutputStyle } from "../compression/styles/catalog.ts";
export { type AgingThresholds, applyAging } from "./aging.ts";
export type { CacheAwareStrategy, CachingContext } from "./caching.ts";
export { detectCachingContext, getCacheAwareStrategy } from "./caching.ts";
export { type Compressed, type CompressOptions, compress } from "./compress.ts";
export { applyOutputStyles } from "./styles.ts";
export { type Validation, validateCompression } from "./validation.ts";
