import { answerCalls } from "../worker-calls.ts";
import type { FilterText } from "./filter-inspection.ts";
import { inspectFilters } from "./inspect-filters.ts";
import { type RehearsalJob, rehearseFilters } from "./rehearse-filters.ts";

answerCalls((job: FilterText | RehearsalJob) => ("results" in job ? rehearseFilters(job) : inspectFilters(job)));
