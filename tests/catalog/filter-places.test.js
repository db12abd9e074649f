import { realpathSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { findProject, globalPlaces } from "../../src/main/catalog/filter-places.ts";
import { writeTree } from "../support/files.js";
import { scratchDir } from "../support/gateway.js";

test.each([
  ["the working directory, even outside a repository", ["a/b/.rtk/f"], "a/b"],
  ["the nearest parent inside the repository", [".git/f", ".rtk/f", "a/.rtk/f"], "a"],
  ["the root of a worktree", [".git", ".rtk/f"], "."],
  ["nothing above the repository", ["a/.git/f", ".rtk/f"], undefined],
  ["no parent when there is no repository", ["a/.rtk/f"], undefined],
])("the project is %s", async (_, files, expected) => {
  const root = realpathSync(scratchDir());
  writeTree(root, Object.fromEntries(["a/b/f", ...files].map((file) => [file, ""])));
  expect(await findProject(join(root, "a/b"))).toBe(expected && join(root, expected));
});

test("a directory that is relative, missing or malformed has no project", async () => {
  for (const folder of [".", join(scratchDir(), "gone"), "/a\0b"]) expect(await findProject(folder)).toBeUndefined();
});

test.each([
  ["linux", { HOME: "/h" }, "/h/.config"],
  ["linux", { HOME: "/h", XDG_CONFIG_HOME: "/x" }, "/x"],
  ["darwin", { HOME: "/h", XDG_CONFIG_HOME: "/x" }, "/h/Library/Application Support"],
  ["win32", { APPDATA: "/roaming" }, "/roaming"],
])("RTK's own file comes last, from its folder on %s", (platform, env, folder) => {
  expect(globalPlaces("/data", env, platform).at(-1).path).toBe(join(folder, "rtk/filters.toml"));
});
