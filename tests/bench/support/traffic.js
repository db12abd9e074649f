import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { noisyRuns } from "../../support/filters.js";
import { codeLines, numbered, times } from "../../support/results.js";
import { WIRES } from "../../support/wires.js";

const RECORDINGS = join(import.meta.dirname, "../../../../shared/recordings");
export const SOURCE = existsSync(RECORDINGS) ? "recorded" : "made-up";

/** Reads of some 3 KB, and every fourth step a noisy command. */
export function madeUpSteps(count, name) {
  const runs = noisyRuns();
  const stepAt = (at) =>
    at % 4 === 3
      ? runs[(at >> 2) % runs.length]
      : { file: `src/m${at}.ts`, output: numbered(codeLines(60, `v${at}_`)) };
  return [{ user: `Mend ${name}.` }, ...times(count, (at) => ({ ...stepAt(at), id: `call_${at}` }))];
}

function* conversations() {
  if (SOURCE === "made-up") {
    for (const wire of WIRES.slice(0, 4))
      yield* times(5, (at) => ({ api: wire.dialect, request: wire.body(madeUpSteps(80, at)) }));
    return;
  }
  for (const name of readdirSync(RECORDINGS).filter((file) => file.endsWith(".json.gz"))) {
    yield JSON.parse(gunzipSync(readFileSync(join(RECORDINGS, name))));
  }
}

const byModel = ({ role, type = "" }) => role === "assistant" || type === "reasoning" || type.endsWith("_call");

/** Every model call of every conversation. Under another `label` they are new conversations to the gateway. */
export function* calls(label) {
  let count = 0;
  for (const { api, request } of conversations()) {
    const { path } = WIRES.find(({ dialect }) => dialect === api);
    const key = request.messages ? "messages" : "input";
    const opening = request[key].findIndex(({ role }) => role === "user");
    const items = request[key].toSpliced(opening, 0, { role: "user", content: `${label} ${count++}` });
    // Serialised once, so that the benchmark's own work does not compete with what it measures.
    const pieces = items.map((item, at) => Buffer.from(`${at ? "," : ""}${JSON.stringify(item)}`));
    const head = Buffer.from(`${JSON.stringify({ ...request, [key]: undefined }).slice(0, -1)},"${key}":[`);
    for (const [at, item] of items.entries()) {
      if (!at || !byModel(item) || byModel(items[at - 1])) continue;
      yield { path, bytes: Buffer.concat([head, ...pieces.slice(0, at), Buffer.from("]}")]) };
    }
  }
}
