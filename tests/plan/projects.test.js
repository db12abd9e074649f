import { execFileSync } from "node:child_process";
import { hash } from "node:crypto";
import { realpathSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { isSpared } from "../../src/main/compression/exemptions.ts";
import { commandFor } from "../support/command.js";
import { writeTree } from "../support/files.js";
import { scratchDir, startPith } from "../support/gateway.js";
import { commandRequest, FINDING, forwarded, HIDES_FINDINGS } from "../support/user-filters.js";

const recordIn = (pith, folder) => pith.recordOf(() => pith.send("/v1/messages", commandRequest(folder)));

/** A repository with a filter file, and a worktree of it beside it. */
function repository() {
  const parent = realpathSync.native(scratchDir());
  const [main, worktree] = [join(parent, "shop"), join(parent, "shop-fix")];
  writeTree(main, { ".rtk/filters.toml": HIDES_FINDINGS, "api/main.js": "" });
  const env = { PATH: process.env.PATH, HOME: parent };
  const git = (...args) => execFileSync("git", args, { cwd: main, env, stdio: "ignore" });
  git("init");
  git("add", ".");
  git("-c", "user.name=test", "-c", "user.email=test@example.test", "commit", "-m", "Start");
  git("worktree", "add", worktree);
  return { parent, main, worktree };
}

test("a worktree has its project's name and mode, unless it has a mode of its own", async () => {
  const { parent, main, worktree } = repository();
  const pith = await startPith({ settings: { projectModes: { [parent]: "lite", [main]: "off" } } });
  expect(await recordIn(pith, join(worktree, "api"))).toMatchObject({ mode: "off", project: join(main, "api") });
  expect(
    (await commandFor(pith)("stats", "--json", "--project", join(worktree, "api"))).json.totals["7d"].requests,
  ).toBe(1);
  await pith.configure({ projectModes: { [worktree]: "rtk" } });
  expect((await recordIn(pith, worktree)).mode).toBe("rtk");
  expect((await recordIn(pith, main)).mode).toBe("off");
});

test("a folder that only claims to be a worktree is a project of its own", async () => {
  const { parent, main } = repository();
  const impostor = join(parent, "download");
  writeTree(impostor, { ".git": `gitdir: ${join(main, ".git/worktrees/shop-fix")}\n` });
  const pith = await startPith({ settings: { projectModes: { [main]: "off" } } });
  expect(await recordIn(pith, impostor)).toMatchObject({ mode: "balanced", project: impostor });
});

test("a project's trusted filters run in its worktrees, and a changed copy asks again", async () => {
  const { main, worktree } = repository();
  const pith = await startPith({ settings: { defaultMode: "rtk" } });
  const path = join(main, ".rtk/filters.toml");
  await pith.client.call("decideFilterTrust", {
    body: { path, sha256: hash("sha256", HIDES_FINDINGS), state: "trusted" },
  });
  expect(await forwarded(pith, worktree)).not.toContain("VULN");
  expect((await pith.client.call("listFilterTrust")).files).toMatchObject([{ path }]);
  writeTree(worktree, { ".rtk/filters.toml": `${HIDES_FINDINGS}# changed\n` });
  expect(await forwarded(pith, worktree)).toContain(FINDING);
  expect((await pith.client.call("listFilterTrust")).files.map(({ state }) => state).sort()).toEqual([
    "pending",
    "trusted",
  ]);
});

test("a link and its target are one project, whichever has the mode", async () => {
  const { parent, main } = repository();
  const link = join(parent, "link");
  symlinkSync(main, link, "junction");
  const pith = await startPith({ settings: { projectModes: { [link]: "off" } } });
  expect(await recordIn(pith, main)).toMatchObject({ mode: "off", project: main });
  await pith.configure({ projectModes: { [link]: null, [main]: "lite" } });
  expect(await recordIn(pith, link)).toMatchObject({ mode: "lite", project: main });
});

test.each([
  [["/code/shop", "/code/shop/", "/code//shop/.", "/code/other/../shop"], "/code/shop-2"],
  [["C:\\Code\\Shop", "c:\\Code\\Shop\\", "C:/code/shop", "/c/Code/Shop", "/mnt/c/Code/Shop"], "D:\\Code\\Shop"],
  [["C:\\Code\\Shop", "\\\\?\\C:\\Code\\Shop"], "\\\\?\\D:\\Code\\Shop"],
  [["\\\\nas\\code\\shop", "//nas/code/shop", "\\\\?\\UNC\\nas\\code\\shop"], "\\\\backup\\code\\shop"],
  [["/code/caf\u00e9", "/code/cafe\u0301"], "/code/cafe"],
])("the spellings %j have one entry and one mode", async (spellings, other) => {
  const pith = await startPith();
  const modeIn = async (project) => (await pith.client.call("getPlan", { query: { project } })).mode;
  for (const spelling of spellings) {
    const { projectModes } = await pith.configure({ projectModes: { [spelling]: "off" } });
    expect(Object.values(projectModes)).toEqual(["off"]);
    for (const asked of spellings) expect([await modeIn(asked), await modeIn(`${asked}/api`)]).toEqual(["off", "off"]);
    expect(await modeIn(other)).toBe("balanced");
  }
  expect((await pith.configure({ projectModes: { [spellings[1]]: null } })).projectModes).toEqual({});
});

test("a project on a share has its mode when an agent reports it", async () => {
  const pith = await startPith({ settings: { projectModes: { "\\\\nas\\code": "off" } } });
  expect(await recordIn(pith, "\\\\nas\\code\\shop")).toMatchObject({ mode: "off", project: "/nas/code/shop" });
});

test("requests under several spellings are listed as one project", async () => {
  const pith = await startPith();
  for (const folder of ["C:\\Code\\Shop", "c:\\Code\\Shop\\", "C:/Code/Shop", "/code/shop", "/code/shop/"])
    await recordIn(pith, folder);
  expect((await pith.client.call("getOverview")).projects.sort()).toEqual(["/code/shop", "C:\\Code\\Shop"]);
});

test.each([
  ["docs\\*.md", "C:\\shop\\docs\\a.md", true],
  ["docs\\*.md", "/shop/docs/a.md", true],
  ["docs\\*.md", "C:\\shop\\src\\a.md", false],
  ["c:\\Shop\\docs\\**", "/c/shop/docs/deep/a.md", true],
  ["Docs/*.md", "C:/shop/docs/a.md", true],
  ["Docs/*.md", "/shop/docs/a.md", false],
  ["app/\\[id\\]/*.tsx", "/shop/app/[id]/page.tsx", true],
])("the glob %s and the file %s: spared is %s", (glob, path, spared) => {
  expect(isSpared({ commands: [], path }, { commands: [], paths: [glob] })).toBe(spared);
});

test.each(["~/shop", "shop", "./shop", ""])("a mode for %j is refused, since it could never apply", async (folder) => {
  const pith = await startPith();
  await expect(pith.configure({ defaultMode: "lite", projectModes: { [folder]: "off" } })).rejects.toThrow(
    `"${folder}" must be a folder's full path`,
  );
  expect(await pith.client.call("getSettings")).toMatchObject({ defaultMode: "balanced" });
});
