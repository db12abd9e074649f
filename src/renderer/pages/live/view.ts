import type { OutputOf } from "../../../shared/api/endpoints.ts";
import { RANGES, type Range, type RecordFilter } from "../../../shared/api/records.ts";

export type Overview = OutputOf<"getOverview">;

/** What narrows the figures, the list and the exports alike. */
export type View = RecordFilter & { range: Range };

/** As much of the end of its path as tells it from the other projects. */
export function projectName(path: string, projects: readonly string[]): string {
  const endOf = (whole: string, folders: number) => whole.split(/[\\/]/).filter(Boolean).slice(-folders).join("/");
  const tells = (folders: number) =>
    projects.every((other) => other === path || endOf(other, folders) !== endOf(path, folders));
  const folders = [1, 2, 3].find(tells);
  return (folders ? endOf(path, folders) : path) || "No project";
}

/** A link to a conversation must show it, also if it was not today's. */
const usualRange = ({ conversation }: RecordFilter): Range => (conversation ? "30d" : "today");

export function viewOf(query: URLSearchParams): View {
  const filter = {
    project: query.get("project") ?? undefined,
    agent: query.get("agent") ?? undefined,
    conversation: query.get("conversation") ?? undefined,
  };
  const range = (Object.keys(RANGES) as Range[]).find((each) => each === query.get("range"));
  return { ...filter, range: range ?? usualRange(filter) };
}

/** The view lives in the address, so that it survives a reload and other pages can link to it. */
export function liveRoute(view: Partial<View>, requestId?: string): string {
  const shown = { ...view, range: view.range === usualRange(view) ? "" : view.range };
  const query = String(
    new URLSearchParams(Object.entries(shown).flatMap(([key, value]) => (value ? [[key, value]] : []))),
  );
  return `/live${requestId ? `/${requestId}` : ""}${query && `?${query}`}`;
}
