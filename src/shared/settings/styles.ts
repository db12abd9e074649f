import type { Settings, SettingsPatch, StyleChoice } from "./compression.ts";

/** The legacy Caveman output mode stands for `terse-prose` while no style is chosen. */
export function chosenStyles({ outputStyles, cavemanOutputMode: legacy }: Settings): StyleChoice[] {
  return !outputStyles.length && legacy.enabled ? [{ id: "terse-prose", level: legacy.intensity }] : outputStyles;
}

/** The patch that selects these styles and no others: an empty list alone would bring the legacy mode back. */
export const selectStyles = (outputStyles: StyleChoice[]): SettingsPatch => ({
  outputStyles,
  cavemanOutputMode: { enabled: false },
});
