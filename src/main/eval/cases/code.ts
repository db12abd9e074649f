import { type Draft, figure, functions, noun, ran, read, times, verb } from "./case.ts";

const limits = (retries: number) => [
  ...functions(10, "limit"),
  `export const MAX_RETRIES = ${retries};\n`,
  ...functions(10, "quota"),
];

export const CODE: Draft[] = [
  {
    id: "constant",
    context: [read("/shop/src/limits.ts", limits(17))],
    question: "What is the value of MAX_RETRIES?",
    gold: "17",
    evidence: ["MAX_RETRIES = 17"],
  },
  {
    id: "second-read",
    context: [
      read("/shop/src/limits.ts", limits(17)),
      ran("git pull --quiet", "(no output)"),
      ran("git status --short", "(no output)"),
      read("/shop/src/limits.ts", limits(23)),
    ],
    question: "What is the value of MAX_RETRIES after the pull?",
    gold: "23",
    evidence: ["MAX_RETRIES = 23"],
  },
  {
    id: "line-number",
    context: [
      read("/shop/src/stock.ts", functions(12, "stock"), "\nexport class Reservation {}\n", functions(6, "bin")),
    ],
    question: "On which line is the class Reservation declared?",
    gold: "74",
    evidence: ["class Reservation"],
  },
  {
    id: "comment",
    context: [
      read(
        "/shop/src/export.ts",
        functions(9, "export"),
        "// Keep the batch under 500 rows: the Tallinn warehouse rejects larger files.",
        functions(9, "batch"),
      ),
    ],
    question: "Which warehouse rejects large files?",
    gold: "Tallinn",
  },
  {
    id: "python-indentation",
    context: [
      ran(
        "cat shop/totals.py",
        times(
          14,
          (at) => `def ${verb(at)}_${noun(at)}(rows):\n    return [row for row in rows if row.${noun(at)}]\n\n`,
        ),
        "def total(rows):\n    amount = 0\n    for row in rows:\n        amount += row\n        return amount",
      ),
    ],
    question: "What does total([4, 5, 6]) return, as the code stands?",
    gold: "4",
    evidence: ["        amount += row\n        return amount"],
  },
  {
    id: "diff-change",
    context: [
      ran(
        "git diff",
        times(12, (at) => {
          const file = `src/${noun(at)}/${verb(at)}.ts`;
          const [before, after] =
            at === 7
              ? ["const TIMEOUT_MS = 2500;", "const TIMEOUT_MS = 7250;"]
              : ["let rows = [];", "const rows = [];"];
          const header = `diff --git a/${file} b/${file}\nindex 3b1${figure(at, 900) + 100}a..9c2${figure(at + 1, 900) + 100}f 100644`;
          return `${header}\n--- a/${file}\n+++ b/${file}\n@@ -4,3 +4,3 @@\n import { db } from "../db";\n-${before}\n+${after}\n export { ${verb(at)} };`;
        }),
      ),
    ],
    question: "What is the new value of TIMEOUT_MS?",
    gold: "7250",
    evidence: ["+const TIMEOUT_MS = 7250;"],
  },
  {
    id: "search-definition",
    context: [
      ran(
        "rg -n roundCents",
        times(
          70,
          (at) =>
            `packages/billing/src/${noun(Math.floor(at / 7))}.ts:${10 + at * 3}:  const ${verb(at)}ed = roundCents(${noun(at)}.amount);`,
        ).toSpliced(42, 0, "packages/billing/src/precision.ts:12:export function roundCents(amount: number) {"),
      ),
    ],
    question: "What is the name of the file that defines roundCents, without its folder?",
    gold: "precision.ts",
    evidence: ["precision.ts", "export function roundCents"],
  },
  {
    id: "listing",
    context: [
      ran(
        "find db/migrations -type f",
        times(
          77,
          (at) => `db/migrations/0${100 + at}_${at === 41 ? "drop_fax_column" : `${verb(at)}_${noun(at)}s`}.sql`,
        ),
      ),
    ],
    question: "What is the name of the migration file that drops the fax column, without its folder?",
    gold: "0141_drop_fax_column.sql",
  },
  {
    id: "compiler-odd-error",
    context: [
      ran(
        "npx tsc --noEmit",
        times(40, (at) =>
          at === 26
            ? "src/ledger.ts(88,7): error TS2304: Cannot find name 'fiscalYearOf'."
            : `src/${noun(at)}.ts(${figure(at, 300) + 1},5): error TS7006: Parameter '${noun(at + 2)}' implicitly has an 'any' type.`,
        ),
      ),
    ],
    question: "Which name can the compiler not find?",
    gold: "fiscalYearOf",
  },
];
