import { hash } from "node:crypto";
import { groupBy, uniq, uniqBy } from "es-toolkit";
import { AGENTS, type AgentId } from "../../shared/agents.ts";
import type { AgentChange, Fault } from "../../shared/api/agents.ts";
import type { Family } from "../dialects/dialect.ts";
import { secretsHidden, secretsIn } from "../secret.ts";
import { agentUrl, ticketFor } from "./address.ts";
import { isPithStatusLine } from "./claude-code/status-line.ts";
import { ConfigDocument } from "./config/document.ts";
import { modeOf, ownerOnly } from "./config/files.ts";
import { applyEdits, type Edit, type FileUndo } from "./config/undo.ts";
import type { Setup } from "./connector.ts";
import { CONNECTORS } from "./connectors.ts";
import { createSetup, type Sources } from "./setup.ts";
import { caughtInShell } from "./web-proxy.ts";

const PITH_ADDRESS = /http:\/\/127\.0\.0\.1:\d+\/(agent\/|mcp(\/recall)?")/;

/** Where one of the agent's base URLs leads: to an upstream of its own, or else to the default one. */
export type Lead = { family: string; upstream?: string };

/** A connection worked out in full, with nothing written yet. */
export interface Draft {
  files: { text: string; undo: FileUndo }[];
  /** By family, where requests under the agent's plain prefix go. */
  routes: Partial<Record<Family, string>>;
  leads: Lead[];
  /** An upstream of the last connection whose requests would now go to the default one. */
  lost?: string;
  /** The edits that keep a web proxy off loopback. */
  exempting: Edit[];
  change: AgentChange;
  knownFolders(): string[] | undefined;
  bypassesIn(folders: string[]): Fault[];
}

/** An address of Pith's that has outlived its undo record must not be what a disconnect puts back. */
function withoutLeftovers(file: string, text: string | undefined, edits: Edit[]): string | undefined {
  if (text === undefined) return undefined;
  const document = new ConfigDocument(file, text);
  const isLeftover = (value: unknown) => PITH_ADDRESS.test(JSON.stringify(value) ?? "") || isPithStatusLine(value);
  for (const { path } of edits) {
    const value = document.get(path);
    if (Array.isArray(value)) {
      for (const [index, item] of [...value.entries()].reverse())
        if (isLeftover(item)) document.remove([...path, index]);
    } else if (isLeftover(value)) document.remove(path);
  }
  return document.text;
}

const holdsSecret = ({ keys }: FileUndo) => secretsIn(JSON.stringify(keys)).length > 0;

function draftFile(setup: Setup, file: string, edits: Edit[]): Draft["files"][number] {
  const { text, undo } = applyEdits(file, withoutLeftovers(file, setup.textOf(file), edits), edits);
  const mode = holdsSecret(undo) ? modeOf(file) : undefined;
  return { text, undo: mode === undefined || mode === ownerOnly(mode) ? undo : { ...undo, mode } };
}

export const describeFile = (undo: FileUndo): AgentChange["files"][number] => ({
  path: undo.file,
  created: undo.createdFolders !== null,
  holdsSecret: holdsSecret(undo),
  keys: undo.keys.map(({ path, previous, value, append = false }) => ({
    key: path.join("."),
    before: previous === undefined ? null : secretsHidden(JSON.stringify(previous)),
    after: secretsHidden(JSON.stringify(value)),
    appended: append,
  })),
});

function exemptingEdits(id: AgentId, setup: Setup): Edit[] {
  const { exemptLoopback } = CONNECTORS[id];
  if (exemptLoopback) return exemptLoopback(setup);
  if (setup.proxied && Object.keys(setup.exemptions()).length) throw caughtInShell(AGENTS[id].name, AGENTS[id].command);
  return [];
}

/** A URL may come from a variable that is now missing, and its key must not go to the default provider. */
function lostUpstream(before: Lead[], now: Lead[]): string | undefined {
  const count = (leads: Lead[], { family, upstream }: Lead) =>
    leads.filter((lead) => lead.family === family && lead.upstream === upstream).length;
  const isLost = ({ family, upstream }: Lead) =>
    upstream && !count(now, { family, upstream }) && count(now, { family }) > count(before, { family });
  return before.find(isLost)?.upstream;
}

export function draftConnection(id: AgentId, sources: Sources, leadsBefore: Lead[]): Draft {
  const { url, token, secret } = sources.target;
  const routes: Draft["routes"] = {};
  const leads: Lead[] = [];
  const setup = createSetup(sources, (family, upstream, anyApi) => {
    leads.push({ family, upstream });
    // The plain prefix holds one upstream for each family; any further one rides in the URL.
    if (anyApi || family in routes) return agentUrl(url, id, { ticket: ticketFor(token, upstream), secret });
    routes[family] = upstream;
    return agentUrl(url, id, { secret });
  });
  const { plan, costs, lacksRecall, recallsUnasked, knownFolders, bypassesIn } = CONNECTORS[id];
  const { edits, faults } = plan(setup);
  const offered = CONNECTORS[id].statusLine?.(setup);
  if (offered && sources.statusLine) edits.push(offered);
  const exempting = exemptingEdits(id, setup);
  const files = Object.entries(groupBy([...edits, ...exempting], ({ file }) => file))
    .map(([file, own]) => draftFile(setup, file, own))
    .filter(({ undo }) => undo.keys.length);
  const shown = {
    files: files.map(({ undo }) => describeFile(undo)),
    upstreams: uniq(leads.flatMap(({ upstream }) => upstream ?? [])),
  };
  return {
    files,
    routes,
    leads,
    lost: lostUpstream(leadsBefore, leads),
    exempting,
    change: {
      ...shown,
      digest: hash("sha256", JSON.stringify(shown)),
      costs,
      hasRecall: !lacksRecall,
      recallsUnasked,
      offersStatusLine: Boolean(offered),
      faults,
    },
    knownFolders: () => knownFolders?.(setup),
    bypassesIn: (folders) =>
      uniqBy(
        folders.flatMap((folder) => bypassesIn?.(setup, folder) ?? []),
        ({ problem }) => problem,
      ),
  };
}
