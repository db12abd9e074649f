import { join } from "node:path";
import { expect, test } from "vitest";
import { readTree, writeTree } from "../../support/files.js";
import { PROXY } from "../homes.js";
import { connected, scratchHome } from "../scratch-home.js";

test("a key in the home folder's .env is not hidden behind a new file", () => {
  const { files } = connected("gemini-cli", { ".env": "GEMINI_API_KEY=key\n" });
  expect(files[".gemini/.env"]).toBeUndefined();
  expect(files[".env"]).toContain("GOOGLE_GEMINI_BASE_URL=");
});

test("a Google login is kept, and reported as going past Pith", () => {
  const settings = '{"security":{"auth":{"selectedType":"oauth-personal"}}}';
  const { files, problems } = connected("gemini-cli", { ".gemini/settings.json": settings });
  expect(JSON.parse(files[".gemini/settings.json"]).security.auth.selectedType).toBe("oauth-personal");
  expect(problems).toEqual([expect.stringContaining("goes past Pith")]);
});

test("a variable that outranks its files is reported", () => {
  const { problems } = connected("gemini-cli", {}, { GOOGLE_GEMINI_BASE_URL: PROXY });
  expect(problems).toEqual([expect.stringContaining("GOOGLE_GEMINI_BASE_URL is set")]);
});

test("it is not connected where the shell's NO_PROXY would cut it off, but can be run", () => {
  const agent = scratchHome("gemini-cli", {}, { HTTPS_PROXY: PROXY, NO_PROXY: "wiki" });
  writeTree(agent.home, { ".gemini/settings.json": "{}" });
  const before = readTree(agent.home);
  expect(agent.status()).toMatchObject({ installed: true, faults: [] });
  expect(() => agent.connect()).toThrow("NO_PROXY in your shell lacks 127.0.0.1");
  expect(readTree(agent.home)).toEqual(before);
  expect(agent.launch().env.NO_PROXY).toBe("wiki,127.0.0.1,localhost");
});

test("exemptions in its own .env are kept, in a run too", () => {
  const agent = scratchHome("gemini-cli", { ".gemini/.env": "NO_PROXY=wiki, git # work\n" });
  expect(agent.launch().env.NO_PROXY).toBe("wiki,git,127.0.0.1,localhost");
  agent.connect();
  expect(readTree(agent.home)[".gemini/.env"]).toContain("NO_PROXY=wiki,git,127.0.0.1,localhost # work\n");
});

test("of the folders that it has run in, those that skip Pith's .env are named", () => {
  const agent = connected("gemini-cli", {
    "keys/.env": "A=1",
    "keys/api/a": "",
    "venv/.env/bin": "",
    "plain/a": "",
    "foreign/a": "",
  });
  const at = (name) => join(agent.home, name);
  const projects = Object.fromEntries(["keys/api", "venv", "plain", "foreign", "gone"].map((name) => [at(name), name]));
  writeTree(agent.home, {
    ".gemini/projects.json": JSON.stringify({ projects }),
    ".gemini/trustedFolders.json": JSON.stringify({ [at("plain")]: "TRUST_PARENT", [at("foreign")]: "DO_NOT_TRUST" }),
  });
  expect(agent.status().faults.map(({ problem }) => problem)).toEqual(
    [at("keys/.env"), at("venv/.env"), `does not trust ${at("foreign")}`].map((text) => expect.stringContaining(text)),
  );
});
