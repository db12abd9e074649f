import { expect, test } from "vitest";
import { gemini } from "../../src/main/dialects/gemini.ts";
import { outline, replyOf, textsOf, written } from "../support/dialects.js";

const call = (command) => ({ functionCall: { name: "shell", args: { command } } });
const result = (response) => ({ functionResponse: { name: "shell", response } });
const BODY = {
  systemInstruction: { parts: [{ text: "Be brief." }] },
  tools: [{ functionDeclarations: [{ name: "shell" }] }],
  generationConfig: { maxOutputTokens: 50, responseMimeType: "application/json" },
  contents: [
    { role: "user", parts: [{ text: "Go." }] },
    {
      role: "model",
      parts: [{ text: "Hm.", thought: true }, { text: "Signed.", thoughtSignature: "x" }, call("a"), call("b")],
    },
    { role: "user", parts: [result({ output: "yes", exit: "0" }), result({ error: "no" })] },
  ],
};
const inSnakeCase = (body) =>
  JSON.parse(JSON.stringify(body).replace(/(?<=[a-z])[A-Z]/g, (letter) => `_${letter.toLowerCase()}`));

test.each([
  ["in camel case", BODY],
  ["in snake case", inSnakeCase(BODY)],
  ["in a login's envelope", { model: "gemini", request: BODY }],
])("a request %s is read and written, with results that follow their calls in order", (_, body) => {
  const prompt = gemini.read(body);
  expect(prompt).toMatchObject({ head: { tools: [{ name: "shell" }] }, maxTokens: 50, structuredOutput: true });
  expect(textsOf(prompt.head.system)).toEqual(["Be brief."]);
  expect(outline(prompt)).toEqual([
    ["user", 0, "Go."],
    ["call", 1, "shell"],
    ["call", 1, "shell"],
    ["tool", 1, "yes"],
    ["tool", 1, "no"],
  ]);
  expect(prompt.items.slice(3).map(({ call, failed }) => [call.input.command, failed])).toEqual([
    ["a", undefined],
    ["b", true],
  ]);

  const sent = written(gemini, body, {
    instructions: "Terse.",
    formOf: ({ text }) => (text === "yes" ? "y" : undefined),
  });
  const expected = JSON.stringify(body).replace('"yes"', '"y"').replace('{"text":"Be', '{"text":"Terse."},$&');
  expect(sent).toEqual(JSON.parse(expected));
});

test("instructions make a system prompt where there is none, inside the envelope", () => {
  expect(written(gemini, { request: { contents: [] } }, { instructions: "Terse." })).toEqual({
    request: { contents: [], systemInstruction: { parts: [{ text: "Terse." }] } },
  });
});

test("a reply's thoughts count as output, and are no part of its text", () => {
  const usageMetadata = {
    promptTokenCount: 100,
    cachedContentTokenCount: 70,
    candidatesTokenCount: 4,
    thoughtsTokenCount: 5,
  };
  const response = { candidates: [{ content: BODY.contents[1] }], usageMetadata };
  const reply = replyOf(gemini, response);
  expect(reply).toMatchObject({
    text: "Signed.",
    usage: { promptTokens: 100, cacheReadTokens: 70, completionTokens: 9 },
  });
  expect(replyOf(gemini, { response })).toEqual(reply);
});
