import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { writeTree } from "../../support/files.js";
import { expect, expectAccessible, test } from "./harness.js";
import { callWithOutput } from "./traffic.js";

const FILE = ".claude/settings.json";
const SETTINGS = '{\n  // mine\n  "env": {"EDITOR": "vi"}\n}\n';

const row = (page, name) => page.getByRole("list", { name: "Agents" }).getByRole("listitem").filter({ hasText: name });
const toggle = (page) => page.getByRole("switch", { name: "Connect Claude Code" });
const confirm = (page) => page.getByRole("dialog").getByRole("button", { name: "Connect", exact: true });
const settingsOf = ({ home }) => readFileSync(join(home, FILE), "utf8");
const planOf = async (pith, path, body) => (await pith.send(path, body)).headers.get("x-omniroute-compression");

test("a switch shows the change first, asks for a restart until traffic, and undoes it", async ({
  page,
  pith,
  open,
}) => {
  writeTree(pith.home, { [FILE]: SETTINGS });
  await open("/agents");
  await toggle(page).click();
  const dialog = page.getByRole("dialog");
  await expect(dialog).toContainText(join(pith.home, FILE));
  await expect(dialog).toContainText(`env.ANTHROPIC_BASE_URL = "${pith.url}/agent/claude-code/secret/pith-secret-…"`);
  await expect(dialog).toContainText('env.ENABLE_TOOL_SEARCH = "true"');
  await expect(dialog).toContainText("Remote Control is not available");
  await expect(dialog).toContainText("mcp__pith__pith_recall");
  await expectAccessible(page);
  await dialog.getByRole("switch", { name: "Allow recall without asking" }).click();
  await expect(dialog).not.toContainText("mcp__pith__pith_recall");
  expect(settingsOf(pith)).toBe(SETTINGS);

  await confirm(page).click();
  await expect(row(page, "Claude Code")).toContainText("Restart your agent");
  expect(settingsOf(pith)).toContain(`${pith.url}/agent/claude-code`);
  expect(settingsOf(pith)).not.toContain("pith_recall");
  await pith.send("/agent/claude-code/v1/messages", callWithOutput());
  await expect(row(page, "Claude Code")).toContainText("Connected");
  await expect(row(page, "Claude Code")).not.toContainText("Restart your agent");

  await toggle(page).click();
  await expect(toggle(page)).not.toBeChecked();
  expect(settingsOf(pith)).toBe(SETTINGS);
  expect(existsSync(join(pith.home, ".claude.json"))).toBe(false);
});

test("the welcome screen connects an agent, chained to its base URL", async ({ page, pith, open }) => {
  const own = `${pith.provider.url}/own`;
  writeTree(pith.home, { [FILE]: JSON.stringify({ env: { ANTHROPIC_BASE_URL: own } }) });
  await open();
  await expect(page.getByRole("link", { name: "Audit past sessions" })).toHaveAttribute("href", "#/audit");
  await toggle(page).click();
  await expect(page.getByRole("deletion")).toContainText(own);
  await confirm(page).click();
  await expect(toggle(page)).toBeChecked();
  expect(settingsOf(pith)).toContain("mcp__pith__pith_recall");
  await pith.send("/agent/claude-code/v1/messages", callWithOutput());
  expect(pith.provider.last.url).toBe("/own/v1/messages");
  await expect(page.getByRole("heading", { name: "Live" })).toBeVisible();
});

test("a file that does not parse is left alone, with the cause", async ({ page, pith, open, allowConsoleError }) => {
  allowConsoleError(/409/);
  writeTree(pith.home, { [FILE]: '{"env": {' });
  await open("/agents");
  await toggle(page).click();
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText(join(pith.home, FILE));
  await expect(confirm(page)).toBeDisabled();
  expect(settingsOf(pith)).toBe('{"env": {');
});

test("an open page follows a restart, a stop, and a connection that something else undoes", async ({
  page,
  pith,
  open,
  allowConsoleError,
}) => {
  allowConsoleError(/ERR_/);
  await pith.client.call("connectAgent", { params: { id: "claude-code" }, body: {} });
  await pith.send("/agent/claude-code/v1/messages", callWithOutput());
  await open("/agents");
  await expect(row(page, "Claude Code")).toContainText("Connected");
  await pith.stop();
  await expect(row(page, "Claude Code")).toContainText("Pith is stopped");
  await pith.start();
  await expect(row(page, "Claude Code")).toContainText("No request since Pith started");
  await expect(row(page, "Claude Code")).not.toContainText("Restart");

  writeTree(pith.home, { [FILE]: SETTINGS });
  await expect(row(page, "Claude Code")).toContainText("Something else has changed env.ANTHROPIC_BASE_URL");
  await page.getByRole("button", { name: "Connect again" }).click();
  await confirm(page).click();
  await expect(row(page, "Claude Code")).toContainText("Restart your agent");
  expect(settingsOf(pith)).toContain("/agent/claude-code");
});

test("a file that changes under the dialog is shown again, and a lost base URL holds the agent back", async ({
  page,
  pith,
  open,
  allowConsoleError,
}) => {
  allowConsoleError(/409/);
  const own = `${pith.provider.url}/own`;
  await open("/agents");
  await toggle(page).click();
  await expect(page.getByRole("dialog")).toContainText("server-managed settings");
  writeTree(pith.home, { [FILE]: JSON.stringify({ env: { ANTHROPIC_BASE_URL: own } }) });
  await confirm(page).click();
  await expect(page.getByRole("deletion")).toContainText(own);
  expect(settingsOf(pith)).not.toContain("/agent/");
  await confirm(page).click();
  await expect(toggle(page)).toBeChecked();

  writeTree(pith.home, { [FILE]: SETTINGS });
  await expect(row(page, "Claude Code")).toContainText(`${own} is no longer set`);
  await expect(page.getByRole("button", { name: "Connect again" })).toHaveCount(0);
});

test("projects that go past Pith and a damaged undo record are named", async ({ page, pith, open }) => {
  const projects = Object.fromEntries(["shop", "blog"].map((name) => [join(pith.home, name), {}]));
  writeTree(pith.home, { ".claude.json": JSON.stringify({ projects }) });
  const local = JSON.stringify({ env: { ANTHROPIC_BASE_URL: pith.provider.url } });
  for (const folder of Object.keys(projects)) writeTree(folder, { ".claude/settings.local.json": local });
  writeTree(pith.dataDir, { "agents/codex.json": "{" });
  await pith.client.call("connectAgent", { params: { id: "claude-code" }, body: {} });
  await open("/agents");
  await expect(row(page, "Claude Code")).toContainText("Can go past Pith");
  await page.getByText("1 more like this").click();
  for (const folder of Object.keys(projects)) await expect(page.getByText(folder)).toBeVisible();
  await expect(row(page, "Codex")).toContainText(/Needs attention.*is damaged/);
  await expectAccessible(page);
});

test("the secret on the Routing page is hidden until asked for, and lets a client spend a key", async ({
  page,
  context,
  pith,
  open,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await pith.client.call("createProvider", {
    body: { id: "paid", urls: { anthropic: pith.provider.url }, key: "paid-key" },
  });
  const body = { ...callWithOutput(), model: "paid/coder" };
  async function copied(name) {
    await page.getByRole("button", { name }).click();
    return page.evaluate(() => navigator.clipboard.readText());
  }
  await open("/routing");
  const secret = await copied("Copy the secret");
  expect((await pith.send("/v1/messages", body, { "x-api-key": secret })).status).toBe(200);
  expect((await pith.send(`${new URL(await copied("Copy the base URL")).pathname}/v1/messages`, body)).status).toBe(
    200,
  );
  await expect(page.getByRole("main")).not.toContainText(secret);
  await page.getByRole("button", { name: "Show" }).click();
  await expect(page.getByRole("main")).toContainText(secret);
});

test("an agent's mode holds for its requests, and a project's outranks it", async ({ page, pith, open }) => {
  const body = { ...callWithOutput(), system: "Working directory: /code/shop/api" };
  const plan = () => planOf(pith, "/agent/opencode/v1/messages", body);
  await open("/agents");
  await page.getByLabel("Mode of OpenCode").selectOption("Stacked");
  await expect.poll(plan).toMatch(/^stacked;/);

  const folder = page.getByLabel("A project's folder");
  await folder.fill("~/code/shop");
  await folder.press("Enter");
  await expect(page.getByRole("alert")).toContainText("Give the full path");
  await folder.fill("/code/shop");
  await folder.press("Enter");
  await expect.poll(plan).toMatch(/^lite;/);

  await page.getByRole("button", { name: "Remove /code/shop" }).click();
  await page.getByLabel("Mode of OpenCode").selectOption("Default mode");
  await expect.poll(plan).toMatch(/^balanced;/);
});

test("the copied settings of other clients lead through Pith", async ({ page, context, pith, open }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await open("/agents");
  const paths = {
    Cline: "/v1/messages",
    Continue: "messages",
    "Anthropic SDK": "/v1/messages",
    "OpenAI SDK": "/models",
  };
  for (const [name, path] of Object.entries(paths)) {
    await page.getByRole("radio", { name }).check();
    await page.getByRole("main").getByRole("button", { name: /^Copy/ }).first().click();
    const copied = await page.evaluate(() => navigator.clipboard.readText());
    await pith.send(copied.split(pith.url)[1] + path, callWithOutput());
  }
  expect(pith.provider.requests.map(({ url }) => url)).toEqual([...Array(3).fill("/v1/messages"), "/v1/models"]);
});

test("the status line is offered only where there is none, and is undone with the rest", async ({
  page,
  pith,
  open,
}) => {
  writeTree(pith.home, { [FILE]: SETTINGS });
  await open("/agents");
  await toggle(page).click();
  const dialog = page.getByRole("dialog");
  const offer = dialog.getByRole("switch", { name: "Show Pith in the status line" });
  await expect(offer).not.toBeChecked();
  await offer.click();
  await expect(dialog).toContainText(`statusline --port ${pith.port}`);
  await confirm(page).click();
  await expect(toggle(page)).toBeChecked();
  expect(settingsOf(pith)).toContain(`statusline --port ${pith.port}`);
  await toggle(page).click();
  await expect(toggle(page)).not.toBeChecked();
  expect(settingsOf(pith)).toBe(SETTINGS);

  writeTree(pith.home, { [FILE]: '{"statusLine":{"type":"command","command":"date"}}' });
  await toggle(page).click();
  await expect(dialog).toContainText("Allow recall without asking");
  await expect(offer).toHaveCount(0);
});

test("Qwen Code is connected and gets a mode, and Copilot CLI says why it cannot be", async ({
  page,
  pith,
  open,
  allowConsoleError,
}) => {
  allowConsoleError(/422/);
  const openai = [{ id: "coder", baseUrl: `${pith.provider.url}/own/v1` }];
  writeTree(pith.home, {
    ".qwen/settings.json": JSON.stringify({ modelProviders: { openai } }),
    ".copilot/config.json": "{}",
  });
  await open("/agents");
  await page.getByRole("switch", { name: "Connect Qwen Code" }).click();
  await expect(page.getByRole("deletion")).toContainText(`modelProviders.openai.0.baseUrl = "${openai[0].baseUrl}"`);
  await confirm(page).click();
  await row(page, "Qwen Code").getByRole("combobox").selectOption("off");
  await expect.poll(() => planOf(pith, "/agent/qwen-code/v1/messages", callWithOutput())).toMatch(/^off/);

  await page.getByRole("switch", { name: "Connect Copilot CLI" }).click();
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("GitHub's models cannot go through Pith");
  await expect(confirm(page)).toBeDisabled();
});
