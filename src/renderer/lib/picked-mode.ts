import type { Settings } from "../../shared/settings/compression.ts";
import type { Mode } from "../../shared/settings/modes.ts";

/** The default mode, unless something outranks it. */
export const pickedMode = ({ enabled, activeComboId, enginesExplicit, defaultMode }: Settings): Mode | undefined =>
  enabled && !activeComboId && !enginesExplicit ? defaultMode : undefined;
