import type { FilterFormat, FilterProblem, FilterReport } from "../../shared/api/filters.ts";
import type { FilterDefinition } from "../compression/engines/rtk/filter.ts";

export interface FilterText {
  text: string;
  /** Of the file's bytes. */
  sha256: string;
  format: FilterFormat;
  source: "project" | "global";
}

/** What a user's filter file comes to. Plain data, made on a worker. */
export interface Inspection {
  /** Those that may run: none if the file is broken or one of its tests fails. */
  filters: FilterDefinition[];
  problems: FilterProblem[];
  /** Missing when the file could not be read as filters at all. */
  report?: FilterReport;
}

export const rejection = (message: string, line?: number): Inspection => ({
  filters: [],
  problems: [{ level: "error", line, message }],
});

export const errorsOf = ({ problems }: Inspection): FilterProblem[] =>
  problems.filter(({ level }) => level === "error");
