// The package's entry for programs. Nothing that it imports may load SQLite or Electron.
export type { SettingsPatch, StyleChoice } from "../shared/settings/compression.ts";
export type { Mode } from "../shared/settings/modes.ts";
export type { CacheAwareStrategy, CachingContext } from "./compression/cache-awareness.ts";
export { OUTPUT_STYLE_CATALOG, type OutputStyle } from "./compression/styles/catalog.ts";
export { type AgingThresholds, applyAging } from "./library/aging.ts";
export { detectCachingContext, getCacheAwareStrategy } from "./library/caching.ts";
export { type Compressed, type CompressOptions, compress } from "./library/compress.ts";
export { applyOutputStyles } from "./library/styles.ts";
export { type Validation, validateCompression } from "./library/validation.ts";
