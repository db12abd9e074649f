import { expect, test } from "vitest";
import { json } from "../../../src/main/agents/config/json.ts";

test.each([
  ['{\n  "a": 1\n  "b": 2\n}', "a comma is missing on line 3"],
  ['{ "path": "C:\\Users" }', "a backslash must be doubled on line 1"],
  ['{ "a": 1', "a closing } is missing on line 1"],
])("the fault in %j is given in plain words", (text, message) => expect(() => json.parse(text)).toThrow(message));
