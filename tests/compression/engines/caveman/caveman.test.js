import { describe, expect, test } from "vitest";
import { parseRulePack } from "../../../../src/main/compression/engines/caveman/rule-pack.ts";
import { cavemanConfigSchema } from "../../../../src/shared/settings/caveman.ts";
import { runCaveman } from "../../../support/caveman.js";

const shorten = (text, options) => runCaveman(text, options).text;
const ASK = "Could you please fix the parser?";
const ASKED = "Could you fix the parser?";
const GERMAN = "Hallo! Repariere bitte den Test, weil er nicht läuft. Vielen Dank!";
const SPANISH = "¡Hola! Por favor, arregla el error con el fin de que pasen las pruebas.";
const userPack = (rules, language = "en") =>
  parseRulePack({ language, category: "team", rules }, { source: "user", digest: JSON.stringify(rules) });

test("politeness and filler go, the request stays, and the rules are named", () => {
  const { text, rules } = runCaveman(
    `Hi there! ${ASK} It basically hangs due to the fact that the input is empty. Thanks!`,
  );
  expect(text).toBe("Could you fix the parser? It hangs because the input is empty.");
  expect(rules).toEqual(expect.arrayContaining(["greetings", "redundant_because", "excessive_gratitude"]));
});

test("each intensity adds to the one before", () => {
  const text = "Please fix the parser. Moreover, it is really confusing.";
  expect(["lite", "full", "ultra"].map((intensity) => shorten(text, { intensity }))).toEqual([
    "Fix the parser. Moreover, it is really confusing.",
    "Fix the parser. It is confusing.",
    "Fix parser. It is confusing.",
  ]);
});

describe("settings", () => {
  test("skipRules turns a rule off", () => {
    expect(shorten(`${ASK} Thanks!`, { skipRules: ["excessive_gratitude"] })).toBe(`${ASKED} Thanks!`);
  });

  test("only the configured roles are touched, and a rule only in its own context", () => {
    const text = `Great question! ${ASK}`;
    expect(shorten(text, { role: "assistant" })).toBe(text);
    expect(shorten(text, { role: "assistant", compressRoles: ["assistant"] })).toBe(ASKED);
    expect(shorten(text)).toBe(`Great question! ${ASKED}`);
    expect(shorten(text, { role: "tool", compressRoles: ["user", "assistant", "system"] })).toBe(text);
  });

  test("a short message is left alone", () => {
    expect(shorten(ASK, { minMessageLength: 50 })).toBe(ASK);
  });

  test("preservePatterns keep what they match", () => {
    const text = `${ASK} We need it in order to ship.`;
    expect(shorten(text, { preservePatterns: ["in order to \\w+"] })).toBe(`${ASKED} We need it in order to ship.`);
  });

  test("a preserve pattern that would backtrack for ever is answered", () => {
    const run = "x".repeat(50);
    expect(shorten(`${ASK} ${run}`, { preservePatterns: ["(x+)+y"] })).toBe(`${ASKED} ${run}`);
  });

  test.each(["(unclosed", "(?<=a)b"])("the preserve pattern %s is refused with its cause", (pattern) => {
    const { error } = cavemanConfigSchema.safeParse({ preservePatterns: [pattern] });
    expect(error.issues[0]).toMatchObject({ path: ["preservePatterns", 0], message: expect.stringContaining("RE2") });
  });
});

describe("what is left as it is", () => {
  test.each([
    ["a negated adverb", "Do not simply delete it; it is not actually dead."],
    ["an order of steps", "First run the tests, then commit, and only after that push."],
    ["must and may", "You must keep it, and you may rename it."],
    ["just meaning only", "Run just the unit tests."],
    ["a partial success", "Well-known inputs pass, and it kind of works."],
    ["a request for an opinion", "Would you rename it?"],
    ["a change of mind", "Delete it. Actually, keep it."],
    ["a doubt", "I'm pretty sure it is the cache; check whether it actually runs."],
    ["a request joined to a statement", "I run the tests and I need you to watch them."],
    ["a choice", "Can you fix it or is that hopeless?"],
    ["a question of what is possible", "Can you add a column without locking the table?"],
    ["a correction", "Delete the table. I mean, rename it."],
    ["an optional request", "If you get a chance, rename it."],
    ["a sequence", "The events must arrive in order to be processed, so apply the patches in order to avoid gaps."],
    ["an approximation", "The totals are basically correct, and it basically works."],
    ["a likeness", "It looks like the old page."],
    ["a time of day", "At the end of the day, it sends a report."],
    ["an action in progress", "If the lock is being used, wait."],
    ["the names of keywords", "Handle null and void, any and all, unless and until."],
    ["terms of the trade", "It is absolutely positioned. Filter on the subject of the mail."],
    ["what a program provides", "The endpoint must provide a summary of the order."],
    ["wording without quotation marks", "The page should say sorry, please retry. Thanks!"],
    ["please as a verb", "We did that to please the linter."],
    ["quotations", `Print "Thanks! Please wait in order to continue." and 'Hello, please go'.`],
    ["a quotation over two lines", 'It says "Done.\nThanks! Please wait."'],
    ["wording after a colon", "Change it to: Hello! Please log on. Thank you."],
    ["an announced paragraph", "Go with:\n\nHello! Please log on.\nThank you."],
    ["inline and fenced code", "`please wait`\n```\nPlease wait in order to go on. Thanks!\n```"],
    ["unfenced code", "function greet() {\n  // Please call this in order to start.\n}"],
    ["an unfenced log", "npm ERR! code E401\nPlease log in in order to publish."],
    ["an error message", "error: Your changes would be overwritten.\nPlease commit them in order to merge."],
    ["a system reminder", "<system-reminder>\nHello!\n\nPlease use the tool in order to plan.\n</system-reminder>"],
    ["an agent's instructions", "# AGENTS.md instructions for the project\n\nPlease lint in order to commit."],
    ["an agent's summary", "This session is being continued from an earlier one.\n\nPlease go on. Thanks!"],
    ["a line in another language", "Vou a Lisboa, please, com os meus amigos."],
    ["emoji and private-use characters", "It shows 🙂 and \uE000\uE001 there."],
  ])("%s", (_, kept) => {
    expect(shorten(`${ASK} Tell me what you find.\n\n${kept}`)).toBe(`${ASKED} Tell me what you find.\n\n${kept}`);
  });

  test("the question in a polite choice", () => {
    expect(shorten("Could you please fix the test, or is that hopeless?")).toBe(
      "Could you fix the test, or is that hopeless?",
    );
  });

  test("a long message keeps its last words", () => {
    expect(shorten(`${`${ASK} `.repeat(200)}Please do not push`)).toMatch(/Could you fix the parser\? Do not push$/);
  });

  test("articles that carry a quantity, even at ultra", () => {
    const text = "Retry in a few seconds, use a single worker, and keep the most recent of option a or b.";
    expect(shorten(text, { intensity: "ultra" })).toBe(text);
  });

  test("the expansion of a slash command", () => {
    const text = `${ASK}\n\nARGUMENTS: 12`;
    expect(shorten(text)).toBe(text);
  });

  test("a message that is only thanks", () => {
    expect(shorten("Thank you so much for your help!")).toBe("Thank you so much for your help!");
  });

  test("the case of a name that comes to start a sentence", () => {
    expect(shorten("Basically, npm is not on the path.")).toBe("npm is not on the path.");
  });
});

test("the user's own words after an agent's element are prose", () => {
  const reminder = "<system-reminder>\nPlease plan.\n</system-reminder>\n";
  expect(shorten(reminder + ASK)).toBe(reminder + ASKED);
});

test("a cut leaves no stray comma, space or blank line, with LF and CRLF alike", () => {
  const text =
    "Hello,\n\nThat works, thanks! Now fix the lexer, please.\n\nHope that makes sense.\n\nIt is in the core.\n\nCheers!";
  const expected = "That works! Now fix the lexer.\n\nIt is in the core.";
  expect(shorten(text)).toBe(expected);
  expect(shorten(text.replaceAll("\n", "\r\n"))).toBe(expected.replaceAll("\n", "\r\n"));
});

describe("languages", () => {
  const pinned = (defaultLanguage, enabledPacks) => ({
    languageConfig: { enabled: true, autoDetect: false, defaultLanguage, enabledPacks },
  });

  test("with languages and detection off, only English is touched", () => {
    expect(shorten(GERMAN, { languageConfig: { autoDetect: false, defaultLanguage: "de" } })).toBe(GERMAN);
    expect(shorten("Please, Vou a Lisboa", { intensity: "ultra" })).toBe("Please, Vou a Lisboa");
  });

  test("detection gives each text its own pack", () => {
    expect(shorten(GERMAN)).toBe("Repariere den Test, weil er nicht läuft.");
    expect(shorten(ASK)).toBe(ASKED);
  });

  test.each([
    ["Muchas gracias. ", "Borra el archivo que hay en los datos. En realidad, déjalo. Pon el texto por favor espere."],
    ["Vielen Dank! ", "Dann halt den Server an, weil der Link auf der anderen Seite nicht mehr da ist."],
    ["Terima kasih. ", "Kalau sempat, ubah nama fungsi yang ada di berkas ini dan hapus itu dalam waktu dekat."],
  ])("after %s corrections, wording and options stay", (thanks, kept) => {
    expect(shorten(thanks + kept)).toBe(kept);
  });

  test("a chosen language touches no other", () => {
    expect(shorten(GERMAN, pinned("de", ["de"]))).not.toBe(GERMAN);
    expect(shorten(SPANISH, pinned("de", ["de", "es"]))).toBe(SPANISH);
    expect(shorten(ASK, pinned("de", ["de"]))).toBe(ASK);
  });

  test("a chosen language whose pack is not enabled gives way to English", () => {
    expect(shorten(GERMAN, pinned("de", ["en"]))).toBe(GERMAN);
    expect(shorten(ASK, pinned("de", ["en"]))).toBe(ASKED);
  });

  test("a user's pack can bring a new language", () => {
    const packs = [userPack([{ name: "nl_please", pattern: "alsjeblieft", replacement: "" }], "nl")];
    expect(shorten("Herstel alsjeblieft de fout.", { packs, ...pinned("nl", ["nl"]) })).toBe("Herstel de fout.");
  });
});

describe("a user's rules", () => {
  const withRule = (rule, text) => shorten(text, { packs: [userPack([{ name: "mine", ...rule }])] });

  test("use groups in a replacement", () => {
    expect(withRule({ pattern: "the (\\w+) module", replacement: "$1" }, "Fix the cart module for that.")).toBe(
      "Fix cart for that.",
    );
  });

  test("look a match up whatever its case and spacing, and fall back to the replacement taken literally", () => {
    const rule = { pattern: "load\\s+balancer|web server", replacementMap: { " Load  Balancer": "LB" } };
    const text = "Fix the Load balancer and the web server.";
    expect(withRule(rule, text)).toBe("Fix the LB and the web server.");
    expect(withRule({ ...rule, replacement: "$&" }, text)).toBe("Fix the LB and the $&.");
  });

  test("take the place of a built-in rule of the same name", () => {
    const rule = { name: "purpose_phrases", pattern: "so as to", replacement: "to" };
    expect(withRule(rule, "Do it in order to win and so as to ship.")).toBe("Do it in order to win and to ship.");
  });

  test.each([
    ["drop a negation", { pattern: "not ", replacement: "" }],
    ["drop a number", { pattern: "to \\S+ hosts", replacement: "" }],
    ["swap protected items", { pattern: "(\\S+) to (\\S+) hosts", replacement: "$2 $1" }],
    ["lengthen the text", { pattern: "copy", replacement: "duplicate" }],
    ["split an emoji", { pattern: "\\ud83d", replacement: "" }],
  ])("cannot %s", (_, rule) => {
    const text = "Do not copy the file `a.txt` to 3 hosts for that 🙂";
    expect(withRule(rule, text)).toBe(text);
  });
});
