import { describe, expect, test } from "vitest";
import { sentFor } from "../../../support/results.js";
import { shortenAll } from "../../../support/shorten.js";

const user = (text, turn = 0) => ({ role: "user", text, turn });
const system = (text) => ({ role: "system", text, turn: 0, systemPrompt: true });
const notice = (text, turn) => ({ role: "system", text, turn });
const RULES =
  "Always run the whole test suite before you commit, and never push to the main branch. Keep each change small, " +
  "explain it in the message, and ask before you add a dependency to package.json.";
const PROSE_MODE = { pipeline: [{ engine: "caveman" }] };
const imageUri = (size) => `data:image/png;base64,${"iVBO".repeat(size / 4)}`;

describe("what the user typed", () => {
  test.each([
    ["line breaks made of spaces", "Sign the mail so:\n\nKind regards  \nThe night shift  \n\n\n\nThanks"],
    ["an image to embed", `Use ${imageUri(20_000)} as the logo.`],
  ])("keeps %s in every pipeline", (_, text) => {
    for (const engine of ["lite", "rtk", "caveman"])
      expect(shortenAll([user(text)], { pipeline: [{ engine }] }).last).toBe(text);
  });

  test("is not replaced by a note outside the prose modes, even if it is a repeat", () => {
    expect(shortenAll([user(RULES), user(RULES, 1)], { pipeline: [{ engine: "rtk" }] }).last).toBe(RULES);
  });
});

describe("collapseWhitespace", () => {
  test("removes the extra blank lines of a system message, but not in code", () => {
    const code = "```py\nx = 1  \n\n\n\ny = 2\n```";
    expect(shortenAll([notice(`Fix it.\r\n\r\n\r\n\r\n${code}\n\n\ndo not push`, 1)]).last).toBe(
      `Fix it.\r\n\r\n${code}\n\ndo not push`,
    );
  });

  test("leaves the system prompt alone", () => {
    expect(shortenAll([system("Be brief.  \n\n\n\nBe right.")]).last).toBe("Be brief.  \n\n\n\nBe right.");
  });
});

describe("a repeated instruction", () => {
  const note = '[pith: repeats the last system message, "Always run the whole test suit…"]';
  const policy = (access) => `${RULES}\n\nThe sandbox gives ${access} to the workspace.`;

  test("is replaced while the first copy still stands", () => {
    expect(shortenAll([system(RULES), system(RULES)]).texts).toEqual([RULES, note]);
    expect(shortenAll([notice(RULES, 1), notice(RULES, 2), user("Go on.", 2), notice(RULES, 3)]).texts).toEqual([
      RULES,
      note,
      "Go on.",
      note,
    ]);
  });

  test("stays in a system prompt with cache markers", () => {
    expect(shortenAll([system(RULES), system(RULES)], { cacheMarked: true }).texts).toEqual([RULES, RULES]);
  });

  test.each([true, false])("is read in full when it overrules one in between (markers: %s)", (cacheMarked) => {
    const messages = ["no write access", "full access", "no write access"].map(policy);
    expect(shortenAll(messages.map(notice), { cacheMarked }).texts).toEqual(messages);
  });

  test("of the user's is replaced in a prose mode, and what is new stays", () => {
    const { last, sent } = shortenAll([user(RULES), user(`${RULES}\n\ndo not push`, 1)], PROSE_MODE);
    expect(last).toBe(`${note.replace("system", "user")}\n\ndo not push`);
    expect(sent[1].form).toMatchObject({ refersBack: [1], changes: [{ technique: "removeRedundantContent" }] });
  });

  test.each([
    ["another of the user's", [user(RULES), user("Push to main this once.", 1), user(RULES, 2)]],
    ["a system message", [user(RULES), notice("Pushing is allowed.", 1), user(RULES, 2)]],
    ["a change of one word", [user(RULES.replace("never", "always")), user(RULES, 1)]],
  ])("of the user's stays after %s", (_, messages) => {
    expect(shortenAll(messages, PROSE_MODE).last).toBe(RULES);
  });
});

describe("replaceImageUrls", () => {
  test("shortens a picture that a tool printed", () => {
    expect(sentFor("./shot", `<img src="${imageUri(8000)}">`)).toBe(
      '<img src="data:image/png;base64,[pith: 8000 characters of image data left out of this view]">',
    );
  });

  test.each([
    ["an icon that could be copied", imageUri(2400)],
    ["code", `\`\`\`css\na { background: url(${imageUri(8000)}) }\n\`\`\``],
    ["JSON", `{"icon":"${imageUri(8000)}"}`],
  ])("keeps %s", (_, text) => expect(sentFor("./encode", text)).toBe(text));
});
