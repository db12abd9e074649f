import type { OutputOf } from "../../shared/api/endpoints.ts";
import type { SessionPart, SessionSummary } from "../../shared/api/sessions.ts";
import type { CallKind } from "../../shared/record.ts";
import type { Selection } from "../store/requests.ts";
import type { SessionRow } from "../store/sessions.ts";
import type { Archive } from "./archive.ts";
import { FIGURES, figuresIn, summed } from "./figures.ts";

const MEASURES = [...FIGURES, "estimated", "guessed", "subscription"] as const;
/** How far back to look for a conversation's own latest request, past side calls and refusals. */
const LATEST = 10;

function sumsOf({ sums }: Archive, id: string, { since = 0, ...filter }: Selection = {}) {
  const rows = sums.since(
    { scope: `session ${id}`, start: since },
    { facet: "part", by: "name", measures: MEASURES },
    filter,
  );
  return rows.map((row) => {
    const [kind, conversation = ""] = row.name.split(" ");
    return { ...row, kind: kind as CallKind, conversation };
  });
}

/** Empty if its records have expired. */
export function summaryOf(archive: Archive, { main, ...session }: SessionRow): SessionSummary[] {
  const parts = sumsOf(archive, session.id);
  const conversation = main ?? parts[0]?.conversation ?? "";
  const latest = latestOf(archive, conversation, "main");
  if (!latest) return [];
  const { model, mode, watchOnly, cache } = latest;
  const sums = summed(parts);
  const figures = {
    ...figuresIn(sums),
    estimated: sums.estimated + sums.guessed > 0,
    subscription: sums.subscription > 0,
  };
  const cached = { cacheUntil: cache?.until ?? null, cachePromised: cache?.promised ?? false };
  return [{ ...session, ...figures, conversation, model, mode, watchOnly, ...cached }];
}

function latestOf({ requests }: Archive, conversation: string, kind: CallKind) {
  if (!conversation) return undefined;
  const [newest] = requests.page({ conversation }, 1).requests;
  if (!newest || (newest.kind === kind && newest.usage)) return newest;
  return requests.page({ conversation }, LATEST).requests.find((each) => each.kind === kind && each.usage) ?? newest;
}

export const partsOf = (archive: Archive, session: SessionRow): SessionPart[] =>
  sumsOf(archive, session.id)
    .map(({ kind, conversation, ...sums }) => {
      const { model = "", timestamp = session.lastAt } = latestOf(archive, conversation, kind) ?? {};
      return { kind, conversation, model, lastAt: timestamp, ...figuresIn(sums) };
    })
    .sort((a, b) => a.lastAt - b.lastAt);

/** What each session spent within the selection. */
export const spendBySession = (archive: Archive, selection: Selection): OutputOf<"getSpend">["rows"] =>
  archive.sessions.active(selection).flatMap(({ id, agent, project, lastAt }) => {
    const parts = sumsOf(archive, id, selection);
    return parts.length ? { name: id, agent, project, lastAt, ...figuresIn(summed(parts)) } : [];
  });
