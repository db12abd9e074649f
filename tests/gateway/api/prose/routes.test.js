import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { countTokens } from "../../../../src/main/accounting/tokenizer.ts";
import { styleBlock } from "../../../../src/main/compression/styles/block.ts";
import { startPith } from "../../../support/gateway.js";
import { PACK_LANGUAGES } from "../../../support/wordy.js";

const get = async (pith, path) => (await pith.fetch("GET", `/api/compression/${path}`)).json();
const RULE = { name: "team_lb", pattern: "load balancer", replacement: "LB" };
const pack = (rules, language = "en") => JSON.stringify({ language, category: "team", rules, author: "x" }, null, 2);

function save(pith, file, content) {
  const path = join(pith.dataDir, "rules", file);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}

const userRules = async (pith) => (await get(pith, "rules")).rules.filter(({ source }) => source === "user");

test("the packs and their rules are listed without a token", async () => {
  const pith = await startPith();
  const { languages, packs, diagnostics } = await get(pith, "language-packs");
  const { rules } = await get(pith, "rules");
  expect(languages).toEqual(PACK_LANGUAGES.toSorted());
  expect(diagnostics).toEqual([]);
  expect(packs).toContainEqual({
    language: "en",
    categories: ["context", "dedup", "filler", "structural", "ultra"],
    ruleCount: rules.length,
  });
  expect(rules.find(({ name }) => name === "transition_removal")).toMatchObject({
    context: "all",
    category: "structural",
    minIntensity: "full",
    intensities: ["full", "ultra"],
    example: { before: "Moreover, the build is red.", after: "The build is red." },
  });
  expect((await get(pith, "rules?language=pt")).rules[0].name).toBe("pt_greetings");
  expect((await pith.fetch("GET", "/api/compression/rules?language=xx")).status).toBe(404);
});

describe("a user's pack", () => {
  test("is picked up, followed and dropped as its file comes, changes and goes", async () => {
    const pith = await startPith();
    const path = save(pith, "en/team.json", pack([RULE]));
    expect(await userRules(pith)).toMatchObject([{ name: "team_lb", category: "filler", minIntensity: "lite" }]);
    save(pith, "en/team.json", pack([{ ...RULE, name: "renamed_rule" }]));
    expect(await userRules(pith)).toMatchObject([{ name: "renamed_rule" }]);
    rmSync(path);
    expect(await userRules(pith)).toEqual([]);
  });

  const sent = async (pith, content) =>
    (await pith.send("/v1/chat/completions", { model: "gpt-5", messages: [{ role: "user", content }] })).sent
      .messages[0].content;

  test("shortens what the provider receives, along with the built-in rules", async () => {
    const pith = await startPith({ settings: { defaultMode: "standard" } });
    save(pith, "en/team.json", pack([RULE]));
    expect(await sent(pith, "Could you please update the load balancer for the shop?")).toBe(
      "Could you update the LB for the shop?",
    );
  });

  test("with a pattern that backtracks is stopped, and the message goes as it came", async () => {
    const pith = await startPith({ settings: { defaultMode: "standard" } });
    save(pith, "en/team.json", pack([{ ...RULE, pattern: "(x+)+y" }]));
    const message = `Could you please look at the run of ${"x".repeat(50)} for me?`;
    expect(await sent(pith, message)).toBe(message);
  });

  test("may have a byte order mark and CRLF line ends", async () => {
    const pith = await startPith();
    save(pith, "en/team.json", `\uFEFF${pack([RULE]).replaceAll("\n", "\r\n")}`);
    expect(await userRules(pith)).toHaveLength(1);
  });

  test.each([
    ["broken JSON", "en/bad.json", "{\n\n,}", /^line 3: Invalid JSON/],
    ["a broken pattern", "en/bad.json", pack([RULE, { ...RULE, pattern: "(" }]), /rules\[1\]\.pattern: .*Unterminated/],
    ["unknown flags", "en/bad.json", pack([{ ...RULE, flags: "q" }]), /flags/],
    ["no replacement", "en/bad.json", pack([{ name: "a", pattern: "b" }]), /rules\[0\]: .*replacement/],
    ["another folder's language", "de/bad.json", pack([RULE]), /"en".*"de"/],
    ["no folder", "bad.json", pack([RULE]), /folder/],
    ["too many bytes", "en/bad.json", " ".repeat(300_000), /larger than 256 KiB/],
  ])("with %s is skipped with its file and cause, and the others load", async (_, file, content, cause) => {
    const pith = await startPith();
    save(pith, "en/team.json", pack([RULE]));
    const path = save(pith, file, content);
    expect((await get(pith, "language-packs")).diagnostics).toEqual([{ path, message: expect.stringMatching(cause) }]);
    expect(await userRules(pith)).toHaveLength(1);
  });
});

test("the styles come with their exact texts and costs, in the language of the settings or the one asked for", async () => {
  const chosen = [{ id: "terse-prose", level: "ultra" }];
  const pith = await startPith({ settings: { cavemanOutputMode: { enabled: true, intensity: "ultra" } } });
  const english = await get(pith, "output-styles");
  const text = styleBlock(chosen, "en");
  expect(english).toMatchObject({ language: "en", chosen, block: { text, tokens: countTokens(text) } });
  const { ultra } = english.styles[0].levels;
  expect(text).toContain(ultra.text);
  expect(ultra.tokens).toBe(countTokens(ultra.text));
  expect(english.styles.map(({ id }) => id)).not.toContain("terse-cjk");
  expect((await get(pith, "output-styles?language=zh")).styles.at(-1).id).toBe("terse-cjk");
});
