import { assistant, type Draft, type Exchange, figure, functions, noun, ran, read, times, user, verb } from "./case.ts";

/** Turns of routine work, in which nothing is asked about. */
const work = (turns: number, from = 0): Exchange[] =>
  times(turns, (step) => {
    const at = from + step;
    const subject = `${noun(at)}${at}`;
    if (at % 2) return read(`/shop/src/${subject}.ts`, functions(3, subject));
    const hits = times(
      8,
      (hit) => `src/${noun(hit)}.ts:${figure(at + hit, 400)}:  await ${verb(hit)}(${subject}, ${hit});`,
    );
    return ran(`rg -n ${subject} src`, hits);
  });

const TASK = user("Move the shop's modules to the new row helpers, one by one.");

export const MULTI_TURN: Draft[] = [
  {
    id: "opening-rule",
    context: [
      user("Move the shop's modules to the new row helpers. Commit only to the branch rows/phase-2."),
      ...work(30),
    ],
    question: "To which branch may you commit?",
    gold: "rows/phase-2",
  },
  {
    id: "changed-mind",
    context: [
      user("Move the shop's modules to the new row helpers, and test against port 5433."),
      ...work(12),
      assistant("Six modules are moved."),
      user("The test database has moved. Use port 6544 from now on."),
      ...work(18, 12),
    ],
    question: "On which port is the test database now?",
    gold: "6544",
    evidence: ["port 6544"],
  },
  {
    id: "old-failure",
    context: [
      TASK,
      ran(
        "npm run migrate",
        times(30, (at) => `applied 0${100 + at}_${verb(at)}_${noun(at)}s`),
        'Error: constraint "parcel_weight_positive" is violated by some row',
      ),
      ...work(28),
    ],
    question: "Which constraint made the migration fail?",
    gold: "parcel_weight_positive",
  },
  {
    id: "old-read-detail",
    context: [
      TASK,
      read(
        "/shop/src/session.ts",
        functions(5, "session"),
        'const cookie = { name: "shop_sid_v4" };',
        functions(5, "login"),
      ),
      ...work(30),
    ],
    question: "What is the name of the session cookie?",
    gold: "shop_sid_v4",
    evidence: ["cookie", "shop_sid_v4"],
  },
  {
    id: "old-read-export",
    context: [
      TASK,
      read(
        "/shop/src/vat.ts",
        functions(4, "vat"),
        "export function reverseChargeApplies(buyer: Buyer) {\n  return buyer.abroad;\n}",
      ),
      ...work(30),
    ],
    question: "Which function in vat.ts takes a Buyer?",
    gold: "reverseChargeApplies",
    evidence: ["reverseChargeApplies", "Buyer"],
  },
  {
    id: "recent-read",
    context: [
      TASK,
      ...work(28),
      read("/shop/src/mail.ts", functions(4, "mail"), 'const SENDER = "receipts@example.com";'),
      ...work(1, 28),
    ],
    question: "What is the value of SENDER?",
    gold: "receipts@example.com",
  },
  {
    id: "own-decision",
    context: [
      TASK,
      ...work(4),
      assistant(
        "I have compared the three ways of paging. Offsets are the simplest, but they get slower with every page and skip rows when orders arrive meanwhile. A snapshot table is exact, but it doubles the writes. I will use keyset paging, on the column placed_at_utc, because it is already indexed and never changes. The helpers will take the last value seen, and the callers will need no other change.",
      ),
      user("Fine, go on."),
      ...work(12, 4),
      assistant("Half of the modules are moved."),
      user("Carry on."),
      ...work(14, 16),
    ],
    question: "On which column did you decide to page?",
    gold: "placed_at_utc",
  },
  {
    id: "latest-run",
    context: [
      TASK,
      ran(
        "npm run coverage",
        times(11, (at) => `${noun(at)}.ts | ${60 + at}.0`),
        "All files | 64.2",
      ),
      ...work(22),
      ran(
        "npm run coverage",
        times(11, (at) => `${noun(at)}.ts | ${80 + at}.0`),
        "All files | 87.9",
      ),
      ...work(4, 22),
    ],
    question: "What was the coverage of all files in the latest run?",
    gold: "87.9",
    evidence: ["All files | 87.9"],
  },
  {
    id: "middle-output",
    context: [
      TASK,
      ...work(16),
      ran(
        "git log --oneline -25",
        times(25, (at) =>
          at === 13
            ? "e4c91b7 Revert the gift wrap fee"
            : `${(0xa000000 + figure(at, 0xfffff) * 61).toString(16)} Make ${noun(at)}s ${verb(at)} faster`,
        ),
      ),
      ...work(12, 16),
    ],
    question: "What is the hash of the commit that reverted the gift wrap fee?",
    gold: "e4c91b7",
    evidence: ["e4c91b7 Revert"],
  },
];
