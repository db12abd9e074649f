import { describe, expect, test } from "vitest";
import { shortenAll } from "../../../support/shorten.js";

const user = (text, turn = 0) => ({ role: "user", text, turn });
const system = (text) => ({ role: "system", text, turn: 0, systemPrompt: true });
const RULES =
  "Always run the whole test suite before you commit, and never push to the main branch. Keep each change small, " +
  "explain it in the message, and ask before you add a dependency to package.json.";

describe("collapseWhitespace", () => {
  test("removes trailing spaces and extra blank lines, but not in code", () => {
    const code = "```py\nx = 1  \n\n\n\ny = 2\n```";
    expect(shortenAll([user(`Fix it.  \n\n\n\n${code}\n\n\ndo not push`)]).last).toBe(
      `Fix it.\n\n${code}\n\ndo not push`,
    );
  });

  test("keeps CRLF line ends", () => {
    expect(shortenAll([user("One.  \r\n\r\n\r\n\r\nTwo.\r\n")]).last).toBe("One.\r\n\r\nTwo.\r\n");
  });

  test("leaves the system prompt alone", () => {
    expect(shortenAll([system("Be brief.  \n\n\n\nBe right.")]).last).toBe("Be brief.  \n\n\n\nBe right.");
  });
});

describe("dedupSystemPrompt", () => {
  const twice = [system(RULES), system(RULES)];

  test("replaces the second copy of a system message", () => {
    expect(shortenAll(twice).texts).toEqual([RULES, '[pith: repeats the system message "Always run the whole…"]']);
  });

  test("does nothing in a request with cache markers", () => {
    expect(shortenAll(twice, { cacheMarked: true }).texts).toEqual([RULES, RULES]);
  });
});

describe("removeRedundantContent", () => {
  test("points to a paragraph that was already given, and keeps what is new", () => {
    const { texts, sent } = shortenAll([
      user(`Add a cart.\n\n${RULES}`),
      user(`Now add tax.\n\n${RULES}\n\ndo not push`, 1),
    ]);
    expect(texts[0]).toContain(RULES);
    expect(texts[1]).toMatch(
      /^Now add tax\.\n\n\[pith: said again, exactly as earlier: "Always run .* package\.json\."]\n\ndo not push$/,
    );
    expect(sent[1].form).toMatchObject({ refersBack: [1], changes: [{ technique: "removeRedundantContent" }] });
  });

  test("keeps a paragraph that differs by one word", () => {
    const changed = RULES.replace("never", "always");
    expect(shortenAll([user(RULES), user(changed, 1)]).last).toBe(changed);
  });
});

describe("replaceImageUrls", () => {
  const uri = `data:image/png;base64,${"iVBO".repeat(500)}`;

  test.each([`See ![logo](${uri}) here.`, `See <img src="${uri}"> here.`])("shortens pasted image data %#", (text) => {
    const note = "data:image/png;base64,[pith: 2000 characters of image data left out of this view]";
    expect(shortenAll([user(text)]).last).toBe(text.replace(uri, note));
  });

  test.each([`\`\`\`css\na { background: url(${uri}) }\n\`\`\``, `{"icon": "${uri}"}`])(
    "keeps it in code and JSON %#",
    (text) => {
      expect(shortenAll([user(text)]).last).toBe(text);
    },
  );
});
