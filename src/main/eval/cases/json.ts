import { clock, type Draft, figure, noun, ran, times, verb } from "./case.ts";

const pretty = (value: unknown) => JSON.stringify(value, null, 2);
const curl = (path: string, value: unknown) => ran(`curl -s http://localhost:8080/${path}`, pretty(value));

const orders = (count: number) =>
  times(count, (at) => ({
    id: `ord_${1000 + at}`,
    status: "shipped",
    totalCents: 500 + figure(at, 40_000),
    items: [{ sku: `${noun(at)}-${at}`, quantity: 1 + (at % 4) }],
    note: null as string | null,
  }));
const changed = <Row>(rows: Row[], at: number, change: Partial<Row>) =>
  rows.map((row, index) => (index === at ? { ...row, ...change } : row));

export const JSON_OUTPUT: Draft[] = [
  {
    id: "odd-status",
    context: [curl("orders", changed(orders(60), 37, { status: "failed", id: "ord_7741" }))],
    question: "What is the id of the order whose status is failed?",
    gold: "ord_7741",
    evidence: ["ord_7741", "failed"],
  },
  {
    id: "ordinary-row",
    context: [curl("orders", changed(orders(60), 29, { totalCents: 86_417 }))],
    question: "What is totalCents of the order ord_1029?",
    gold: "86417",
    evidence: ["ord_1029", "86417"],
  },
  {
    id: "only-note",
    context: [curl("orders", changed(orders(45), 20, { note: "leave with the concierge" }))],
    question: "One order has a note. What does it say?",
    gold: "leave with the concierge",
  },
  {
    id: "next-cursor",
    context: [curl("orders?limit=50", { data: orders(50), page: { hasMore: true, nextCursor: "c_9fQ2xLm" } })],
    question: "What is the cursor of the next page?",
    gold: "c_9fQ2xLm",
  },
  {
    id: "large-integer",
    context: [
      ran(
        "curl -s http://localhost:8080/events/latest",
        `{\n  "sequence": 9007199254740993,\n  "recent": ${pretty(times(25, (at) => ({ at: clock(at), kind: verb(at) })))}\n}`,
      ),
    ],
    question: "What is the value of sequence?",
    gold: "9007199254740993",
  },
  {
    id: "deep-setting",
    context: [
      curl("config", {
        services: Object.fromEntries(
          times(11, (at) => [
            noun(at),
            { replicas: 2, http: { retry: { backoff: { baseMs: 100, maxMs: at === 8 ? 45_500 : 8000 } } } },
          ]),
        ),
      }),
    ],
    question: "What is http.retry.backoff.maxMs of the courier service?",
    gold: "45500",
    evidence: ["courier", "45500"],
  },
  {
    id: "crashing-pod",
    context: [
      ran(
        "kubectl get pods -o json",
        pretty({
          kind: "List",
          items: times(24, (at) => ({
            metadata: { name: at === 15 ? "mailer-6d9f7" : `${noun(at)}-${figure(at, 99_999)}`, namespace: "shop" },
            status: { restartCount: at === 15 ? 19 : 0, reason: at === 15 ? "CrashLoopBackOff" : "Running" },
          })),
        }),
      ),
    ],
    question: "Which pod is in CrashLoopBackOff?",
    gold: "mailer-6d9f7",
    evidence: ["mailer-6d9f7", "CrashLoopBackOff"],
  },
  {
    id: "pull-request-branch",
    context: [
      ran(
        "gh api repos/shop/api/pulls",
        pretty(
          times(14, (at) => ({
            url: `https://api.github.com/repos/shop/api/pulls/${400 + at}`,
            node_id: `PR_kwDO${figure(at, 999_999)}`,
            number: 400 + at,
            title: `Make ${noun(at)}s ${verb(at)} faster`,
            comments_url: `https://api.github.com/repos/shop/api/issues/${400 + at}/comments`,
            head: { ref: at === 6 ? "fix/vat-on-gifts" : `perf/${noun(at)}-${at}` },
          })),
        ),
      ),
    ],
    question: "What is the head branch of pull request 406?",
    gold: "fix/vat-on-gifts",
  },
  {
    id: "json-lines",
    context: [
      ran(
        "./worker --once --log-format json",
        times(110, (at) =>
          JSON.stringify({
            time: clock(at),
            ...(at === 64
              ? { level: "error", job: "job_q81z", msg: "quota exceeded" }
              : { level: "info", job: `job_${at}`, msg: "done" }),
          }),
        ),
      ),
    ],
    question: "Which job exceeded its quota?",
    gold: "job_q81z",
  },
];
