import type { FilterText } from "./filter-inspection.ts";
import { inspectFilters } from "./inspect-filters.ts";
import { type RehearsalJob, rehearseFilters } from "./rehearse-filters.ts";

export default (job: FilterText | RehearsalJob) => ("results" in job ? rehearseFilters(job) : inspectFilters(job));
