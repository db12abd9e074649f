import { groupBy, uniq } from "es-toolkit";
import type { AgentId } from "../../shared/agents.ts";
import type { AgentChange } from "../../shared/api/agents.ts";
import type { Family } from "../dialects/dialect.ts";
import { agentUrl, ticketFor } from "./address.ts";
import { ConfigDocument } from "./config/document.ts";
import { applyEdits, type Edit, type FileUndo } from "./config/undo.ts";
import { CONNECTORS } from "./connectors.ts";
import { createSetup, type Sources } from "./setup.ts";

const PITH_ADDRESS = /http:\/\/127\.0\.0\.1:\d+\/(agent\/|mcp(\/recall)?")/;

/** A connection worked out in full, with nothing written yet. */
export interface Draft {
  files: { text: string; undo: FileUndo }[];
  /** By family, where requests under the agent's plain prefix go. */
  routes: Partial<Record<Family, string>>;
  change: AgentChange;
}

/** An address of Pith's that has outlived its undo record must not be what a disconnect puts back. */
function withoutLeftovers(file: string, text: string | undefined, edits: Edit[]): string | undefined {
  if (text === undefined) return undefined;
  const document = new ConfigDocument(file, text);
  const isLeftover = (value: unknown) => PITH_ADDRESS.test(JSON.stringify(value) ?? "");
  for (const { path } of edits) {
    const value = document.get(path);
    if (Array.isArray(value)) {
      for (const [index, item] of [...value.entries()].reverse())
        if (isLeftover(item)) document.remove([...path, index]);
    } else if (isLeftover(value)) document.remove(path);
  }
  return document.text;
}

const describe = ({ file, createdFolders, keys }: FileUndo): AgentChange["files"][number] => ({
  path: file,
  created: createdFolders !== null,
  keys: keys.map(({ path, previous, value, append = false }) => ({
    key: path.join("."),
    before: JSON.stringify(previous) ?? null,
    after: JSON.stringify(value),
    appended: append,
  })),
});

export function draftConnection(id: AgentId, sources: Sources): Draft {
  const { url, token } = sources.target;
  const routes: Draft["routes"] = {};
  const upstreams: string[] = [];
  const setup = createSetup(sources, (family, upstream) => {
    if (upstream) upstreams.push(upstream);
    // The plain prefix holds one upstream for each family; any further one rides in the URL.
    if (family in routes) return agentUrl(url, id, { ticket: ticketFor(token, upstream) });
    routes[family] = upstream;
    return agentUrl(url, id);
  });
  const { plan, costs, lacksRecall } = CONNECTORS[id];
  const { edits, faults } = plan(setup);
  const files = Object.entries(groupBy(edits, ({ file }) => file))
    .map(([file, own]) => applyEdits(file, withoutLeftovers(file, setup.textOf(file), own), own))
    .filter(({ undo }) => undo.keys.length);
  const described = files.map(({ undo }) => describe(undo));
  const change = { files: described, costs, upstreams: uniq(upstreams), hasRecall: !lacksRecall, faults };
  return { files, routes, change };
}
