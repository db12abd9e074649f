import { sumBy } from "es-toolkit";
import type { Mode } from "../../shared/settings/modes.ts";
import { percent } from "../accounting/breakdown.ts";
import { type Case, KINDS } from "./cases/case.ts";
import { CORPUS_HASH } from "./cases/index.ts";
import { ANTHROPIC_WIRE, questionOf } from "./request.ts";
import { shortenQuestion } from "./shorten-question.ts";

async function measure(subject: Case, mode: Mode) {
  const { id, kind, gold, evidence = [gold] } = subject;
  const { tokens, context } = await shortenQuestion(questionOf(subject), ANTHROPIC_WIRE, mode);
  return { id, kind, tokens, kept: evidence.every((text) => context.includes(text)) };
}

/** With no model: the tokens that each mode saves, and the cases whose evidence it takes out of the prompt. */
export async function measureRetention(cases: readonly Case[], modes: readonly Mode[]) {
  const measureAll = (mode: Mode) => Promise.all(cases.map((subject) => measure(subject, mode)));
  const full = await measureAll("off");
  const rows = [];
  for (const mode of modes) {
    const short = await measureAll(mode);
    for (const kind of KINDS) {
      const [before = [], after = []] = [full, short].map((all) => all.filter((entry) => entry.kind === kind));
      const [from = 0, to = 0] = [before, after].map((own) => sumBy(own, ({ tokens }) => tokens));
      const lost = after.flatMap(({ id, kept }) => (kept ? [] : id));
      if (after.length) rows.push({ mode, kind, cases: after.length, tokensSavedPct: percent(from - to, from), lost });
    }
  }
  return { corpusHash: CORPUS_HASH, rows };
}
export type RetentionReport = Awaited<ReturnType<typeof measureRetention>>;
