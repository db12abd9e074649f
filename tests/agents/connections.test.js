import { chmodSync, lstatSync, readFileSync, renameSync, rmSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { mapValues } from "es-toolkit";
import { describe, expect, test } from "vitest";
import { readTree, writeTree } from "../support/files.js";
import { scratchDir } from "../support/gateway.js";
import { HOMES, PROXY } from "./homes.js";
import { scratchHome } from "./scratch-home.js";

const SAVED_AS = {
  "plain text": (text) => text,
  "CRLF and a BOM": (text) => `\uFEFF${text.replaceAll("\n", "\r\n")}`,
  "no final newline": (text) => text.trimEnd(),
};

describe.each(Object.entries(HOMES))("%s", (id, sample) => {
  const open = (files = sample.files, env = {}) => {
    const scratch = scratchHome(id, files, env);
    const path = join(scratch.home, sample.file);
    const text = () => readFileSync(path, "utf8");
    return { ...scratch, path, text, baseUrl: () => sample.baseUrl(text().replace("\uFEFF", "")) };
  };
  const { listsProviders, shellList = "no_proxy" } = sample;
  const prefix = (port) =>
    new RegExp(`^http://127\\.0\\.0\\.1:${port}/agent/${id}/secret/pith-secret-[0-9a-f]{40}(/v1)?$`);

  test.each(Object.entries(SAVED_AS))("settings saved with %s are connected, and restored byte for byte", (_, save) => {
    const agent = open(mapValues(sample.files, save));
    const before = readTree(agent.home);
    agent.connect();
    expect(agent.baseUrl()).toMatch(prefix(4000));
    expect(agent.text()).toContain(" mine");
    expect(agent.text().startsWith("\uFEFF")).toBe(before[sample.file].startsWith("\uFEFF"));
    expect(/[^\r]\n/.test(agent.text())).toBe(/[^\r]\n/.test(before[sample.file]));
    agent.disconnect();
    expect(readTree(agent.home)).toEqual(before);
  });

  test.runIf(listsProviders)("with no provider it is not connected, and that is no fault", () => {
    const agent = open({ [sample.file]: "{}" });
    const before = readTree(agent.home);
    expect(() => agent.connect()).toThrow("has no provider");
    expect(readTree(agent.home)).toEqual(before);
    expect(agent.status()).toMatchObject({ installed: true, state: "disconnected", faults: [] });
    expect(agent.launch()).toMatchObject({ args: [], faults: [{ problem: expect.stringContaining("no provider") }] });
  });

  test.skipIf(listsProviders)("an empty home is empty again afterwards", () => {
    const agent = open({});
    expect(agent.status()).toMatchObject({ installed: false, state: "disconnected" });
    agent.connect();
    expect(agent.status()).toMatchObject({ connected: true, state: "waiting", faults: [] });
    agent.disconnect();
    expect(readTree(agent.home)).toEqual({});
  });

  test("an edit made while connected survives a crash, a new port and a disconnect", () => {
    const agent = open();
    const expected = { ...readTree(agent.home), [sample.file]: sample.edit(agent.text()) };
    agent.connect();
    writeFileSync(agent.path, sample.edit(agent.text()));
    expect(agent.connections.reconnectAll(agent.target(4001))).toEqual([]);
    expect(agent.baseUrl()).toMatch(prefix(4001));
    agent.disconnect();
    expect(readTree(agent.home)).toEqual(expected);
  });

  test("a base URL that the user changes while connected is reported, and kept", () => {
    const agent = open();
    agent.connect();
    writeFileSync(agent.path, agent.text().replaceAll(`http://127.0.0.1:4000/agent/${id}`, PROXY));
    expect(agent.status()).toMatchObject({
      state: "broken",
      faults: [{ problem: expect.stringContaining(agent.path) }],
    });
    agent.disconnect();
    expect(agent.baseUrl()).toContain(PROXY);
    expect(JSON.stringify(readTree(agent.home))).not.toContain("127.0.0.1");
  });

  test("an earlier base URL is chained to, even after connecting twice, and put back", () => {
    const agent = open({ [sample.file]: sample.chained });
    agent.connect();
    agent.connect();
    expect(agent.baseUrl()).toMatch(prefix(4000));
    expect(agent.connections.get(id).routes[sample.family]).toBe(sample.upstream);
    agent.disconnect();
    expect(agent.text()).toBe(sample.chained);
  });

  test("Pith's own address is never chained to", () => {
    const agent = open({ [sample.file]: sample.chained.replace(PROXY, "http://localhost:4000") });
    agent.connect();
    expect(agent.connections.get(id).routes).toEqual({});
  });

  test("a file that does not parse is named, and no file changes", () => {
    const file = sample.brokenFile ?? sample.file;
    const agent = open({ ...sample.files, [file]: sample.broken });
    const before = readTree(agent.home);
    expect(() => agent.connect()).toThrow(`${join(agent.home, file)} does not parse`);
    expect(readTree(agent.home)).toEqual(before);
    expect(agent.status()).toMatchObject({ connected: false, faults: [{ problem: expect.stringMatching(/line \d/) }] });
  });

  test("a symlink stays a symlink, and its target keeps its mode", () => {
    const agent = open();
    const target = join(agent.home, "dotfile");
    renameSync(agent.path, target);
    chmodSync(target, 0o640);
    symlinkSync(target, agent.path);
    agent.connect();
    expect(lstatSync(agent.path).isSymbolicLink()).toBe(true);
    expect(sample.baseUrl(readFileSync(target, "utf8"))).toMatch(prefix(4000));
    agent.disconnect();
    expect(statSync(target).mode & 0o777).toBe(0o640);
  });

  test("the undo record is owner-only, and neither it nor the preview holds the user's keys", () => {
    const agent = open();
    const before = readTree(agent.home);
    const { change } = agent.connections.draft(id, agent.target(), { approveRecall: true });
    expect(readTree(agent.home)).toEqual(before);
    agent.connect();
    const record = join(agent.dataDir, "agents", `${id}.json`);
    expect(statSync(record).mode & 0o777).toBe(0o600);
    expect(readFileSync(record, "utf8") + JSON.stringify(change)).not.toContain("sk-secret");
    expect(JSON.stringify(change)).not.toContain(agent.target().secret);
    expect(change.files.map(({ path }) => path)).toContain(agent.path);
  });

  test.runIf(listsProviders)(
    "a base URL left behind with no undo record is named, and not taken for the default",
    () => {
      const agent = open();
      agent.connect();
      rmSync(join(agent.dataDir, "agents"), { recursive: true });
      expect(() => agent.connect(4001)).toThrow(`A base URL in ${agent.path} points at Pith`);
    },
  );

  test.skipIf(listsProviders)("a base URL left behind with no undo record is not put back", () => {
    const agent = open();
    agent.connect();
    rmSync(join(agent.dataDir, "agents"), { recursive: true });
    agent.connect(4001);
    agent.disconnect();
    expect(agent.baseUrl()).toBeUndefined();
    expect(JSON.stringify(readTree(agent.home))).not.toContain("http://127.0.0.1");
  });

  test("a file is owner-only for as long as it holds the secret, also after a crash", () => {
    const agent = open();
    const modes = () => Object.keys(sample.files).map((file) => statSync(join(agent.home, file)).mode & 0o777);
    for (const file of Object.keys(sample.files)) chmodSync(join(agent.home, file), 0o644);
    agent.connect();
    agent.connections.reconnectAll(agent.target(4001));
    expect(modes()).toEqual(Object.keys(sample.files).map((file) => (file === sample.file ? 0o600 : 0o644)));
    agent.disconnect();
    expect(new Set(modes())).toEqual(new Set([0o644]));
  });

  test("a run gets the secret, but not on its command line, and keeps the web proxy off loopback", () => {
    const agent = open(sample.files, { HTTPS_PROXY: PROXY, no_proxy: ".corp.test, wiki" });
    const { env, args, files } = agent.launch();
    expect(JSON.stringify([env, files])).toContain(agent.target().secret);
    expect(args.join(" ")).not.toContain(agent.target().secret);
    const exempt = ".corp.test,wiki,127.0.0.1,localhost";
    expect(env).toMatchObject({ NO_PROXY: exempt, no_proxy: exempt });
  });

  test.skipIf(shellList === "no_proxy")("a shell's exemptions that no file outranks leave it unconnected", () => {
    const agent = open(sample.files, { HTTP_PROXY: PROXY, no_proxy: ".corp.test" });
    const before = readTree(agent.home);
    expect(() => agent.connect()).toThrow("would send its calls for Pith to your web proxy");
    expect(readTree(agent.home)).toEqual(before);
  });

  test.runIf(shellList)("a web proxy is kept off loopback, with the user's exemptions, until the disconnect", () => {
    const agent = open(sample.files, { HTTP_PROXY: PROXY, [shellList]: ".corp.test" });
    const before = readTree(agent.home);
    agent.connect();
    expect(Object.values(readTree(agent.home)).join("\n")).toContain(
      sample.exemption ?? ".corp.test,127.0.0.1,localhost",
    );
    expect(agent.status()).toMatchObject({ state: "waiting", faults: [] });
    agent.disconnect();
    expect(readTree(agent.home)).toEqual(before);
  });

  test("a shell that exempts loopback already is left to it", () => {
    const agent = open(sample.files, { HTTP_PROXY: PROXY, NO_PROXY: "wiki,127.0.0.1" });
    agent.connect();
    expect(JSON.stringify(readTree(agent.home))).not.toMatch(/no_proxy/i);
    expect(agent.status().faults).toEqual([]);
  });

  test("a shell with a proxy and exemptions that the connection does not know is named", () => {
    const agent = open();
    agent.connect();
    Object.assign(agent.connections.env, { HTTPS_PROXY: PROXY, [shellList ?? "no_proxy"]: "wiki" });
    expect(agent.status()).toMatchObject({
      state: "broken",
      faults: [{ problem: expect.stringContaining("web proxy") }],
    });
    if (!shellList) agent.connections.env.no_proxy += ",127.0.0.1";
    agent.connect();
    expect(agent.status().faults).toEqual([]);
  });

  test.runIf(sample.project)("a project's own base URL is named there, and a run there follows it", () => {
    const agent = open(sample.files, sample.trusting?.env);
    const folder = scratchDir();
    writeTree(folder, sample.project);
    agent.connect();
    expect(agent.status({ folder: agent.home, heard: true })).toMatchObject({ state: "active", faults: [] });
    expect(agent.status({ folder, heard: true })).toMatchObject({
      state: "bypassed",
      faults: [{ problem: expect.stringContaining(folder), remedy: expect.stringContaining("pith run") }],
    });
    expect(agent.launch({ folder, args: sample.trusting?.args ?? [] }).upstreams).toEqual([sample.upstream]);
  });

  test.runIf(sample.trusting)("a run leaves the base URL of a project that is not yet trusted to the agent", () => {
    const folder = scratchDir();
    writeTree(folder, sample.project);
    expect(open().launch({ folder })).toMatchObject({
      upstreams: [],
      faults: [{ problem: expect.stringContaining(folder) }],
    });
  });

  test("a damaged undo record needs attention", () => {
    const agent = open();
    agent.connect();
    writeFileSync(join(agent.dataDir, "agents", `${id}.json`), "{");
    expect(agent.status()).toMatchObject({
      state: "broken",
      mend: null,
      faults: [{ problem: expect.stringContaining("damaged") }],
    });
  });

  test.runIf(sample.folder)("a custom config folder is honoured", () => {
    const agent = open({});
    const folder = join(agent.dataDir, "custom");
    const before = { notes: "", ...(listsProviders && { [sample.folder.file]: sample.chained }) };
    writeTree(folder, before);
    agent.connections.env[sample.folder.variable] = folder;
    agent.connect();
    expect(readTree(agent.home)).toEqual({});
    expect(sample.baseUrl(readTree(folder)[sample.folder.file])).toMatch(prefix(4000));
    agent.disconnect();
    expect(readTree(folder)).toEqual(before);
  });

  test.runIf(sample.approval)("recall is registered, and approved only on request", () => {
    const agent = open();
    const everything = () => Object.values(readTree(agent.home)).join("\n");
    agent.connect(4000, false);
    expect(everything()).toContain("http://127.0.0.1:4000/mcp/recall");
    expect(everything()).not.toContain(sample.approval);
    agent.connect(4000, true);
    expect(everything()).toContain(sample.approval);
  });
});

test("a file that breaks while connected is left alone, and restored once it is mended", () => {
  const agent = scratchHome("codex", HOMES.codex.files);
  const path = join(agent.home, HOMES.codex.file);
  agent.connect();
  const connected = readFileSync(path, "utf8");
  writeFileSync(path, `${connected}[oops`);
  expect(() => agent.disconnect()).toThrow("does not parse");
  expect(agent.status()).toMatchObject({ connected: false, state: "broken" });
  writeFileSync(path, connected);
  agent.disconnect();
  expect(readFileSync(path, "utf8")).toBe(HOMES.codex.files[HOMES.codex.file]);
});

test("a file that Pith created stays, without Pith's keys, once the agent has written to it", () => {
  const agent = scratchHome("claude-code", {});
  const path = join(agent.home, ".claude.json");
  agent.connect();
  writeFileSync(path, JSON.stringify({ ...JSON.parse(readFileSync(path, "utf8")), numStartups: 1 }, null, 2));
  agent.disconnect();
  expect(readTree(agent.home)).toEqual({ ".claude.json": '{\n  "numStartups": 1\n}' });
});

test("a file that is not UTF-8 is left alone", () => {
  const agent = scratchHome("codex", { ".codex/config.toml": Buffer.from("# caf\xe9\n", "latin1") });
  expect(() => agent.connect()).toThrow("it is not UTF-8");
});

describe("Codex", () => {
  function connected() {
    const agent = scratchHome("codex", HOMES.codex.files);
    const before = readTree(agent.home);
    agent.connect();
    const path = join(agent.home, HOMES.codex.file);
    return { ...agent, before, edit: (change) => writeFileSync(path, change(readFileSync(path, "utf8"))) };
  }

  test("is left with no half of the recall server, whatever it has saved there", () => {
    const agent = connected();
    agent.edit((text) => `${text}enabled = true\n\n[mcp_servers.pith.tools.pith_recall]\napproval_mode = "approve"\n`);
    agent.disconnect();
    expect(readTree(agent.home)).toEqual(agent.before);
  });

  test("needs attention once it uses a provider that was not connected", () => {
    const agent = connected();
    agent.edit((text) => `model_provider = "corp"\n${text}\n[model_providers.corp]\nbase_url = "${PROXY}"\n`);
    expect(agent.status()).toMatchObject({
      state: "broken",
      faults: [{ remedy: expect.stringContaining("pith connect") }],
    });
    agent.connect();
    expect(agent.status()).toMatchObject({ state: "waiting", upstreams: [PROXY] });
  });
});

test("a start without the variable that named an agent's proxy leaves the agent unconnected", () => {
  const agent = scratchHome("claude-code", HOMES["claude-code"].files, { ANTHROPIC_BASE_URL: PROXY });
  const before = readTree(agent.home);
  agent.connect();
  delete agent.connections.env.ANTHROPIC_BASE_URL;
  expect(agent.connections.reconnectAll(agent.target())).toMatchObject([{ problem: expect.stringContaining(PROXY) }]);
  expect(readTree(agent.home)).toEqual(before);
  const held = { problem: expect.stringContaining(PROXY), remedy: expect.not.stringContaining("Connect it again") };
  expect(agent.status()).toMatchObject({ state: "broken", mend: null, faults: [held] });
  expect(() => agent.connect()).toThrow(PROXY);
  expect(readTree(agent.home)).toEqual(before);

  agent.disconnect();
  const { faults } = agent.connections.preview("claude-code", agent.target(), { approveRecall: true });
  expect(faults).toMatchObject([{ problem: expect.stringContaining("its key will go to the default provider") }]);
  agent.connect();
  expect(agent.status()).toMatchObject({ state: "waiting", faults: [] });
});

test("that holds for any of an agent's base URLs, not only the first of its API", () => {
  const local = { npm: "@ai-sdk/openai-compatible", options: { baseURL: "http://localhost:1234/v1" } };
  const files = { ".config/opencode/opencode.json": JSON.stringify({ provider: { local, openai: {} } }) };
  const agent = scratchHome("opencode", files, { OPENAI_BASE_URL: PROXY });
  agent.connect();
  delete agent.connections.env.OPENAI_BASE_URL;
  expect(agent.connections.reconnectAll(agent.target())).toMatchObject([{ problem: expect.stringContaining(PROXY) }]);
});

test("a connection that has worked is idle after a restart, and waits again only at a new address", () => {
  const agent = scratchHome("codex", HOMES.codex.files);
  agent.connect();
  agent.connections.noteReached("codex", agent.target());
  agent.connections.restoreAll();
  expect(agent.status({ running: false })).toMatchObject({ state: "paused", faults: [] });
  agent.connections.reconnectAll(agent.target());
  expect(agent.status().state).toBe("idle");
  agent.connections.reconnectAll(agent.target(4001));
  expect(agent.status({ target: agent.target(4001) }).state).toBe("waiting");
});
