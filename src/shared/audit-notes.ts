import type { AuditReport } from "./api/audit.ts";
import { MODE_GUIDE } from "./settings/modes.ts";

const counted = (count: number, noun: string) => `${count.toLocaleString("en-US")} ${noun}${count === 1 ? "" : "s"}`;

export const reasonFor = ({ recommended }: AuditReport): string =>
  recommended === "off"
    ? "No mode saves enough on this history to be worth its risks."
    : "No harder mode saves enough more to be worth what it may lose.";

export const notesOnSkipped = ({ skipped }: AuditReport): string[] =>
  [
    skipped.olderFiles && `Left out by the limit: ${counted(skipped.olderFiles, "older file")}.`,
    skipped.damagedLines && `Skipped as cut off or damaged: ${counted(skipped.damagedLines, "line")}.`,
    skipped.unknownLines && `Skipped as unknown: ${counted(skipped.unknownLines, "line")}.`,
    skipped.unreadFiles && `Not read to the end: ${counted(skipped.unreadFiles, "file")}.`,
    ...skipped.causes.map(({ file, cause }) => `${file}: ${cause}.`),
  ].filter((note) => typeof note === "string");

/** What a reader must know to weigh the report. The command and the page say the same. */
export function notesOn(report: AuditReport): string[] {
  const { modes, estimatedCalls, unpricedCalls } = report;
  const unaged = modes.filter(({ unagedCalls }) => unagedCalls);
  const unagedModes = unaged.map(({ mode }) => MODE_GUIDE[mode].label).join(" and ");
  return [
    unaged[0] &&
      `${unagedModes} did not age ${counted(unaged[0].unagedCalls, "call")} with cache markers, since aging of cached conversations is off.`,
    estimatedCalls && `Priced as a related model: ${counted(estimatedCalls, "call")}.`,
    unpricedCalls && `Left out of the money, for want of a price: ${counted(unpricedCalls, "call")}.`,
    ...notesOnSkipped(report),
    report.spentUsd === undefined
      ? "This audit counted prompts alone. Run it again for the whole bill."
      : "Money is the whole bill at API prices, with caching. No model ran, so each hit is charged as one more call.",
  ].filter((note) => typeof note === "string");
}
