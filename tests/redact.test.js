import { expect, test } from "vitest";
import { redact } from "../src/main/redact.ts";

// Built here, so that no secret scanner takes this file for a leak.
const tail = "a1B2c3D4".repeat(5);
const boundary = (side) => `-----${side} RSA PRIVATE KEY-----`;

test.each([
  [`using sk-proj-${tail} now`, "using [REDACTED_OPENAI_KEY] now"],
  [`OPENAI_API_KEY=sk-${tail}`, "OPENAI_API_KEY=[REDACTED_OPENAI_KEY]"],
  [`xoxb-${tail}`, "[REDACTED_SLACK_TOKEN]"],
  [`id AKIA${"X".repeat(16)}.`, "id [REDACTED_AWS_KEY]."],
  [`remote ghp_${tail}`, "remote [REDACTED]"],
  [`eyJ${tail}.eyJ${tail}.${tail}`, "[REDACTED]"],
  ['curl -H "Authorization: Bearer abc" x', 'curl -H "Authorization: Bearer [REDACTED]" x'],
  ["sent Basic dXNlcjpwYXNz", "sent Basic [REDACTED]"],
  ["TOKEN=fake123 npm publish", "TOKEN=[REDACTED] npm publish"],
  ['{"password": "two \\" words", "user": "ana"}', '{"password": "[REDACTED]", "user": "ana"}'],
  ['{\\"apiKey\\":\\"abc def\\",\\"n\\":1}', '{\\"apiKey\\":\\"[REDACTED]\\",\\"n\\":1}'],
  ["client_secret: 'a b'\r\nport: 1", "client_secret: '[REDACTED]'\r\nport: 1"],
  ["psql postgres://app:p@ss@db:5432/x", "psql postgres://app:[REDACTED]@db:5432/x"],
  ["login --api-key abc --verbose", "login --api-key [REDACTED] --verbose"],
  ["mysql -u ana -phunter2 shop", "mysql -u ana -p[REDACTED] shop"],
  ["docker login -u ana -p 'a b' hub", "docker login -u ana -p [REDACTED] hub"],
  ["sshpass -p hunter2 ssh -p 22 db", "sshpass -p [REDACTED] ssh -p 22 db"],
  ["redis-cli -h db -a hunter2 ping", "redis-cli -h db -a [REDACTED] ping"],
  ["curl -u ana:hunter2 localhost", "curl -u ana:[REDACTED] localhost"],
  [`${boundary("BEGIN")}\n${tail}\nAb==\n${boundary("END")}`, `${boundary("BEGIN")}\n[REDACTED]\n${boundary("END")}`],
  [`${boundary("BEGIN")}\n${tail}\n[cut]`, `${boundary("BEGIN")}\n[REDACTED]\n[cut]`],
  [`[cut]\n${tail}\n${boundary("END")}`, `[cut]\n[REDACTED]\n${boundary("END")}`],
])("hides the secret in %j, once", (text, clean) => {
  expect(redact(text)).toEqual({ text: clean, redacted: true });
  expect(redact(clean)).toEqual({ text: clean, redacted: false });
});

test.each([
  "--- PASS: TestLogin (0.00s)",
  "Basic authentication is off; a bearer token is needed",
  "function sign(token: string, key: number)",
  "if (token === expected) return",
  "http://localhost:3000/users/@ana",
  "mysql -p shop; mkdir -p out",
  "disk-usage-report-for-the-month",
  'PWD=/home/ana password=""',
])("leaves %j alone", (text) => expect(redact(text)).toEqual({ text, redacted: false }));
