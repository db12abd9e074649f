import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { z } from "zod";
import { OPENAPI_FILE, openApiText } from "../../../scripts/openapi.js";
import { startPith } from "../../support/gateway.js";
import { freePort } from "../../support/installed.js";
import { longConversation } from "../../support/long-conversation.js";

const operations = Object.entries(JSON.parse(openApiText()).paths).flatMap(([path, methods]) =>
  Object.entries(methods).map(([method, operation]) => ({ path, method: method.toUpperCase(), ...operation })),
);

test("docs/openapi.json is up to date", () => {
  const isCurrent = readFileSync(OPENAPI_FILE, "utf8") === openApiText();
  expect(isCurrent, "docs/openapi.json is stale: run `npm run openapi` and commit it").toBe(true);
});

test("every variable in a path is described", () => {
  for (const { path, parameters = [] } of operations) {
    const described = parameters.filter((one) => one.in === "path" && one.required).map(({ name }) => `{${name}}`);
    expect(described, path).toEqual(path.match(/\{\w+\}/g) ?? []);
  }
});

test("every route that is said to need the token refuses a call without it", async () => {
  const pith = await startPith();
  const guarded = operations.filter(({ security }) => security.length);
  expect(guarded.length).toBeGreaterThan(0);
  for (const { method, path } of guarded) {
    const response = await pith.fetch(method, path.replace(/\{\w+\}/g, "x"));
    expect(response.status, `${method} ${path}`).toBe(401);
  }
});

test("every reading that needs no argument answers as described", async () => {
  const pith = await startPith({ port: await freePort() });
  await pith.recordOf(() => pith.send("/v1/chat/completions", { model: "gpt-5", messages: longConversation(2) }));
  const readings = operations.filter(
    ({ method, parameters = [], responses }) =>
      method === "GET" && !parameters.some(({ required }) => required) && responses[200].content["application/json"],
  );
  expect(readings.length).toBeGreaterThan(0);
  for (const { path, responses } of readings) {
    const response = await pith.fetch("GET", path, undefined, { authorization: `Bearer ${pith.token}` });
    const described = z.fromJSONSchema(responses[200].content["application/json"].schema);
    expect.soft(described.safeParse(await response.json()).error?.issues, path).toBeUndefined();
  }
});
