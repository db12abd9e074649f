const names = new Intl.DisplayNames("en", { type: "language", languageDisplay: "standard" });

export function languageName(code: string): string {
  try {
    return names.of(code) ?? code;
  } catch {
    // A user's pack may be filed under any name.
    return code;
  }
}

export const languageOptions = (codes: readonly string[]) =>
  codes.map((value) => ({ value, label: languageName(value) })).sort((a, b) => a.label.localeCompare(b.label));
