export const KINDS = ["logs", "tool-output-json", "code", "prose", "multi-turn"] as const;
export type Kind = (typeof KINDS)[number];

export type Exchange =
  | { role: "user" | "assistant"; text: string }
  | { role: "tool"; name: "Bash" | "Read"; input: Record<string, string>; text: string };

export interface Case {
  id: string;
  kind: Kind;
  context: Exchange[];
  question: string;
  gold: string;
  /** What the prompt must still show for the answer to be known. The answer itself, unless given. */
  evidence?: string[];
}

export type Draft = Omit<Case, "kind">;

export const user = (text: string): Exchange => ({ role: "user", text });
export const assistant = (text: string): Exchange => ({ role: "assistant", text });

export const ran = (command: string, ...lines: (string | string[])[]): Exchange => ({
  role: "tool",
  name: "Bash",
  input: { command },
  text: lines.flat().join("\n"),
});

export const read = (file_path: string, ...lines: (string | string[])[]): Exchange => ({
  role: "tool",
  name: "Read",
  input: { file_path },
  text: lines
    .flat()
    .flatMap((line) => line.split("\n"))
    .map((line, at) => `${at + 1}\t${line}`)
    .join("\n"),
});

export const times = <Item>(count: number, make: (at: number) => Item): Item[] =>
  Array.from({ length: count }, (_, at) => make(at));

const NOUNS = "cart order invoice coupon refund parcel ledger basket courier voucher tariff".split(" ");
const VERBS = "load merge split check price store count".split(" ");

/** Filler varies with its place alone, so that the cases are the same on every run. */
export const noun = (at: number): string => NOUNS[at % NOUNS.length] ?? "";
export const verb = (at: number): string => VERBS[at % VERBS.length] ?? "";
export const figure = (at: number, below: number): number => (at * 7919 + 31) % below;
export const clock = (second: number): string => new Date(Date.UTC(2026, 2, 2, 9, 0, second)).toISOString();

/** Plausible TypeScript in which nothing is asked about. */
export const functions = (count: number, subject: string): string[] =>
  times(count, (at) =>
    [
      `export function ${verb(at)}_${subject}_${noun(at)}(rows: Row[], limit = ${figure(at, 90) + 10}): Row[] {`,
      `  const ${noun(at)}Rows = rows.filter((row) => row.${subject}.${noun(at)}Id !== undefined);`,
      `  audit.note("${verb(at)} ${subject}", ${noun(at)}Rows.length);`,
      `  return ${noun(at)}Rows.toSorted(by("${subject}", "${noun(at + 3)}")).slice(0, limit);`,
      "}\n",
    ].join("\n"),
  );
