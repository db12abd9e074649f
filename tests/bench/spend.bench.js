// Whether the share of the bill that Pith reports as saved is the one that a second, unshortened invoice shows.
import { hasRecordings, replayed } from "./support/replay.js";

export default async function measure() {
  if (!hasRecordings()) return [];
  const rows = [];
  for (const only of ["claude-code", "codex"]) {
    for (const defaultMode of ["balanced", "aggressive"]) {
      const { billed, reported } = await replayed({ settings: { defaultMode }, only, newest: true });
      const name = `${only}, ${defaultMode}: bill saved`;
      const gap = reported.savedPercent - billed.billSaved;
      rows.push(
        { name: `${name}, as Pith reports it`, value: reported.savedPercent, unit: "%" },
        { name: `${name}, reported less billed`, value: gap, unit: "points", atLeast: -2, atMost: 2 },
      );
    }
  }
  return rows;
}
