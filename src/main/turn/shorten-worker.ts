import { builtinCatalog } from "../catalog/builtin-catalog.ts";
import { type Job, runJob } from "../compression/run-job.ts";
import { runStep, type StepCall } from "../compression/shorten.ts";

export default function work(task: Job | StepCall) {
  if (!("passage" in task)) return runJob(task);
  // A step brings only the user's part of the catalog, since the rest is here already.
  const [own, { filters, packs }] = [task.context.catalog, builtinCatalog()];
  const catalog = { filters: [...own.filters, ...filters], packs: [...packs, ...own.packs] };
  return runStep({ ...task, context: { ...task.context, catalog } });
}
