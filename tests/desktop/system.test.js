import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { afterEach, describe, expect, test, vi } from "vitest";
import { gatewayOrder, repeatableFlags } from "../../src/main/desktop/launch-options.ts";
import { autostartFile } from "../../src/main/desktop/system/autostart-file.ts";
import { installCommand } from "../../src/main/desktop/system/install-command.ts";
import { loginEnv } from "../../src/main/desktop/system/login-env.ts";
import { packagePath } from "../../src/main/paths.ts";
import { scratchDir } from "../support/gateway.js";

const onPosix = test.skipIf(process.platform === "win32");

afterEach(() => vi.unstubAllEnvs());

describe("launch options", () => {
  test("flags outrank variables, among Chromium's own switches", () => {
    const args = ["electron", ".", "--no-sandbox", "--port", "4100", "--data-dir=here"];
    const env = { PITH_PORT: "4200", PITH_OPENAI_URL: "http://localhost:1/v1/", PITH_GEMINI_URL: "" };
    expect(gatewayOrder(args, env)).toEqual({
      port: 4100,
      dataDir: resolve("here"),
      openaiUrl: "http://localhost:1/v1",
    });
    expect(repeatableFlags(args)).toEqual(["--port=4100", `--data-dir=${resolve("here")}`]);
  });

  test.each([
    [["--port"], {}, "--port must be a number up to 65535."],
    [[], { PITH_PORT: "70000" }, "PITH_PORT must be a number up to 65535."],
    [["--anthropic-url=ftp://localhost"], {}, "--anthropic-url must be an http or https URL."],
  ])("a bad value is named: %j %j", (args, env, message) => {
    expect(() => gatewayOrder(args, env)).toThrow(message);
  });
});

onPosix("an app started outside a terminal reads the login shell's variables", async () => {
  const home = scratchDir();
  for (const profile of [".profile", ".zprofile"]) writeFileSync(join(home, profile), "export CODEX_HOME=/elsewhere\n");
  for (const [name, value] of Object.entries({ HOME: home, TERM: "", CODEX_HOME: undefined })) vi.stubEnv(name, value);
  expect(await loginEnv()).toMatchObject({ CODEX_HOME: "/elsewhere", HOME: home });
});

test("the autostart entry quotes its command as the desktop entry format demands", () => {
  const folder = scratchDir();
  const item = autostartFile(["/opt/My Apps/$pith", "--data-dir=100%"], { XDG_CONFIG_HOME: folder });
  item.set(true);
  expect(item.isOn()).toBe(true);
  const entry = readFileSync(join(folder, "autostart/pith.desktop"), "utf8");
  expect(entry).toContain(String.raw`Exec="/opt/My Apps/\\$pith" "--data-dir=100%%"`);
});

describe("installing the command", () => {
  const install = (env, runtime = process.execPath) => installCommand({ platform: "linux", runtime, env });

  onPosix("the launcher runs the app as Node, whatever its path holds", () => {
    const home = scratchDir();
    const runtime = join(home, "it's $here");
    writeFileSync(runtime, '#!/bin/sh\nprintf "%s\\n" "$ELECTRON_RUN_AS_NODE" "$@"\n', { mode: 0o755 });
    mkdirSync(join(home, "bin"));
    const env = { HOME: home, PATH: join(home, "bin") };
    install(env);
    expect(install(env, runtime)).toEqual({ ok: true, message: `Installed ${home}/bin/pith.` });
    const printed = execFileSync("pith", ["two words"], { env, encoding: "utf8" });
    expect(printed).toBe(`1\n${packagePath("bin/pith.js")}\ntwo words\n`);
  });

  test("it says when the folder is not on the PATH", () => {
    expect(install({ HOME: scratchDir() }).message).toMatch(/Add .*bin to your PATH/);
  });

  onPosix("another program's command is left alone", () => {
    const home = scratchDir();
    mkdirSync(join(home, ".local/bin"), { recursive: true });
    writeFileSync(join(home, "theirs"), "theirs");
    symlinkSync(join(home, "theirs"), join(home, ".local/bin/pith"));
    expect(install({ HOME: home })).toMatchObject({ ok: false, message: expect.stringContaining("exists already") });
    expect(readFileSync(join(home, "theirs"), "utf8")).toBe("theirs");
  });
});
