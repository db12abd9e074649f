import { capitalize, union, without, xor } from "es-toolkit";
import { X } from "lucide-react";
import { type CavemanConfig, type LanguageConfig, PROSE_ROLES } from "../../../shared/settings/caveman.ts";
import { Button, Card, NumberField, Segmented, Select, SettingRow, TextField } from "../../components/index.ts";
import { languageOptions } from "../../lib/languages.ts";
import { LEVEL_OPTIONS } from "../../lib/names.ts";
import { useSettings } from "../../lib/settings.ts";

const INTENSITY_HINTS = {
  lite: "Greetings, thanks, politeness and stock phrases.",
  full: "Also hedges, emphasis, transitions and wordy verbs.",
  ultra: "Also articles, and well-known abbreviations.",
};

const ENGLISH_ONLY = "off";
const DETECT = "detect";

function languageChoice({ enabled, autoDetect, defaultLanguage }: LanguageConfig): string {
  if (!enabled) return ENGLISH_ONLY;
  return autoDetect ? DETECT : defaultLanguage;
}

function languagePatch(choice: string, { enabledPacks }: LanguageConfig): Partial<LanguageConfig> {
  if (choice === ENGLISH_ONLY) return { enabled: false };
  if (choice === DETECT) return { enabled: true, autoDetect: true };
  return { enabled: true, autoDetect: false, defaultLanguage: choice, enabledPacks: union(enabledPacks, [choice]) };
}

export function Options({ languages }: { languages: string[] }) {
  const { settings, update } = useSettings();
  const { intensity, compressRoles, minMessageLength, preservePatterns } = settings.cavemanConfig;
  const { languageConfig } = settings;
  const set = (cavemanConfig: Partial<CavemanConfig>) => update({ cavemanConfig });

  return (
    <Card title="Settings">
      <SettingRow label="Intensity" hint={`${INTENSITY_HINTS[intensity]} A pipeline step may set its own.`}>
        <Segmented
          label="Intensity"
          value={intensity}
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
        hint="A pack touches only its own language, and nothing when that is unclear. Styles follow it too."
      >
        <Select
          label="Language"
          value={languageChoice(languageConfig)}
          options={[
            { value: ENGLISH_ONLY, label: "English only" },
            { value: DETECT, label: "Detect in each message" },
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
