// Has a built release write the data directory that tests/fixtures/releases keeps of it.
// Usage: node tests/support/write-release.js <its checkout> <the fixture's folder>
import { copyFileSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { pickBy } from "es-toolkit";
import { readTree, writeTree } from "./files.js";
import { startProvider } from "./provider.js";
import { codeLines, numbered, times } from "./results.js";
import { servePith } from "./served.js";
import { ASK, testRun, WIRES } from "./wires.js";

const [checkout, folder] = process.argv.slice(2);
const root = realpathSync(mkdtempSync(join(tmpdir(), "pith-release-")));
const filesIn = (path, isWanted) => pickBy(readTree(path), (text, name) => text !== null && isWanted(name));

const HOME = {
  ".claude/settings.json":
    '\uFEFF{\r\n    // mine\r\n    "env": {"ANTHROPIC_BASE_URL": "https://proxy.example.test"}\r\n}',
  ".claude.json": '{\n  "numStartups": 4\n}\n',
  ".codex/config.toml": "# mine\nmodel   = 'gpt-5.5'  # fast\n",
  ".aider.conf.yml": "dark-mode: true # mine\n",
};
const SETTINGS = {
  defaultMode: "aggressive",
  cacheAware: { ageCachedHistory: true },
  outputStyles: [{ id: "less-code", level: "lite" }],
  preserveSystemPromptMode: "never",
  agentModes: { aider: "lite" },
  neverShorten: { commands: ["make check"] },
  rtkConfig: { disabledFilters: ["make"] },
};

const read = (name) => ({ file: `/shop/${name}.ts`, output: numbered(codeLines(120, name)) });
const small = (word) => ({ command: `./status ${word}`, output: `\x1b[32m${word}\x1b[0m\n` });
const work = (label) => [read(label), testRun(label), small(label), read(label)];
/** Work that has grown old, a new task at which it is summarised, and the same kinds of work after that. */
const STEPS = [
  ASK,
  ...work("cart"),
  ...times(6, (at) => read(`part${at}`)),
  ...times(22, (at) => ({ command: `date -d @${at}`, output: "Thu Jan 1" })),
  { answer: "They pass." },
  { user: "Now the prices." },
  ...work("prices"),
].map((step, at) =>
  step.user ? step : { ...step, ...(step.output && { id: `call_${at}` }), signature: `signed-${at}` },
);

writeTree(root, HOME);
const provider = await startProvider();
const pith = await servePith(root, provider.url, { entry: resolve(checkout, "out/main/cli.cjs") });
const { call } = pith.client;
try {
  await pith.configure(SETTINGS);
  await call("putGatewaySettings", { body: { prices: [{ model: "mine", input: 2 }], retention: { ledgerDays: 60 } } });
  await call("createCombo", {
    body: { id: "gentle", name: "Gentle", pipeline: [{ engine: "rtk", intensity: "minimal" }] },
  });
  await call("createProvider", {
    body: { id: "own", urls: { "openai-chat": "https://own.example.test/v1" }, key: "own-key" },
  });
  await call("createRoutingCombo", {
    body: { name: "spare", models: ["own/coder", "gpt-5.5"], compressionOverride: "lite" },
  });
  await call("putAssignments", { params: { id: "gentle" }, body: { routingComboIds: ["spare"] } });
  for (const id of ["claude-code", "codex", "opencode", "gemini-cli", "aider"]) {
    await call("connectAgent", { params: { id }, body: { approveRecall: true } });
  }

  const conversations = {};
  for (const wire of WIRES) {
    const steps = [{ user: `${ASK.user} (${wire.name})` }, ...STEPS.slice(1)];
    const options = { system: "You are a coding agent." };
    // Only the turns that matter, so that the database stays small.
    for (const length of [1, 5, 11, ...times(5, (at) => steps.length - 4 + at)]) {
      const recorded = pith.nextRecord();
      const body = JSON.stringify(wire.body(steps.slice(0, length), options));
      await (await fetch(pith.url + wire.path, { method: "POST", headers: wire.headers, body })).text();
      await recorded;
      conversations[wire.name] = { steps, options, sent: provider.last.bytes.toString() };
    }
  }

  const answers = {};
  for (const name of ["getSettings", "listCombos", "listRoutingCombos", "listRequests", "listConversations"]) {
    answers[name] = await call(name);
  }
  const release = {
    now: Date.now(),
    answers,
    totals: (await call("getOverview")).totals,
    conversations,
    homeBefore: HOME,
    // Taken while it runs, as a crash leaves them: a gateway that stops restores the agents' files.
    home: filesIn(root, (name) => !name.startsWith("data/")),
    data: filesIn(pith.dataDir, (name) => name === "token" || name.startsWith("agents/")),
  };
  await pith.stop();
  mkdirSync(folder, { recursive: true });
  copyFileSync(join(pith.dataDir, "pith.db"), join(folder, "pith.db"));
  writeFileSync(join(folder, "release.json.gz"), gzipSync(JSON.stringify(release).replaceAll(root, "{HOME}")));
} finally {
  await pith.kill();
  provider.close();
  rmSync(root, { recursive: true, force: true });
}
