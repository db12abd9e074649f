import { capitalize, union, without, xor } from "es-toolkit";
import { X } from "lucide-react";
import { type CavemanConfig, type LanguageConfig, PROSE_ROLES } from "../../../shared/settings/caveman.ts";
import {
  Button,
  Card,
  engineNote,
  NumberField,
  Segmented,
  Select,
  SettingRow,
  TextField,
} from "../../components/index.ts";
import { languageOptions } from "../../lib/languages.ts";
import { LEVEL_OPTIONS } from "../../lib/names.ts";
import { useSettings } from "../../lib/settings.ts";
import { useCavemanIntensity } from "./intensity.ts";

const INTENSITY_HINTS = {
  lite: "Greetings, thanks, politeness, filler and wordy phrases.",
  full: "Also emphasis and transitions.",
  ultra: "Also articles, and well-known abbreviations.",
};

const DETECT = "detect";
const DETECT_FOR_STYLES = "detect-for-styles";

function languageChoice({ enabled, autoDetect, defaultLanguage }: LanguageConfig): string {
  if (autoDetect) return enabled ? DETECT_FOR_STYLES : DETECT;
  return enabled ? defaultLanguage : "en";
}

function languagePatch(choice: string, { enabledPacks }: LanguageConfig): Partial<LanguageConfig> {
  if (choice === DETECT || choice === DETECT_FOR_STYLES) return { enabled: choice !== DETECT, autoDetect: true };
  return { enabled: true, autoDetect: false, defaultLanguage: choice, enabledPacks: union(enabledPacks, [choice]) };
}

export function Options({ languages }: { languages: string[] }) {
  const { settings, plan, update } = useSettings();
  const intensity = useCavemanIntensity();
  const fixedBy = plan?.caveman && engineNote(plan, "caveman");
  const { compressRoles, minMessageLength, preservePatterns } = settings.cavemanConfig;
  const { languageConfig } = settings;
  const set = (cavemanConfig: Partial<CavemanConfig>) => update({ cavemanConfig });

  return (
    <Card title="Settings">
      <SettingRow label="Intensity" hint={`${INTENSITY_HINTS[intensity]} ${fixedBy ?? ""}`}>
        <Segmented
          label="Intensity"
          value={intensity}
          disabled={Boolean(fixedBy)}
          options={LEVEL_OPTIONS}
          onChange={(intensity) => set({ intensity })}
        />
      </SettingRow>
      <SettingRow label="Roles" hint="Whose messages are shortened. The system prompt is spared unless you allow it.">
        {PROSE_ROLES.map((role) => (
          <label key={role} className="tick">
            <input
              type="checkbox"
              checked={compressRoles.includes(role)}
              onChange={() => set({ compressRoles: xor(compressRoles, [role]) })}
            />
            {capitalize(role)}
          </label>
        ))}
      </SettingRow>
      <SettingRow
        label="Language"
        hint="A pack touches only its own language, and nothing when that is unclear. Output styles follow a chosen language."
      >
        <Select
          label="Language"
          value={languageChoice(languageConfig)}
          options={[
            { value: DETECT, label: "Detect, with styles in English" },
            { value: DETECT_FOR_STYLES, label: "Detect, for styles too" },
            ...languageOptions(union(languages, [languageConfig.defaultLanguage])),
          ]}
          onChange={(choice) => update({ languageConfig: languagePatch(choice, languageConfig) })}
        />
      </SettingRow>
      <SettingRow label="Shortest message" hint="Shorter messages are left alone.">
        <NumberField
          label="Shortest message"
          unit="characters"
          min={0}
          value={minMessageLength}
          onCommit={(minMessageLength) => set({ minMessageLength })}
        />
      </SettingRow>
      <SettingRow label="Always keep" hint="Text that matches one of these RE2 patterns is never changed.">
        {preservePatterns.map((pattern) => (
          <Button
            key={pattern}
            size="small"
            icon={X}
            aria-label={`Remove the pattern ${pattern}`}
            onClick={() => set({ preservePatterns: without(preservePatterns, pattern) })}
          >
            <code>{pattern}</code>
          </Button>
        ))}
        <TextField
          label="Add a pattern"
          placeholder="Add a pattern"
          value=""
          onCommit={(pattern) => set({ preservePatterns: union(preservePatterns, [pattern]) })}
        />
      </SettingRow>
    </Card>
  );
}
