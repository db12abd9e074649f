import { readFileSync } from "node:fs";
import { expect } from "vitest";
import { runsIn } from "../reader.js";

export default {
  "npm start": runsIn("desktop/fresh-clone.spec.js", "README", "npm start"),
  // These commands are what runs this very test.
  "npm test"({ text }) {
    const steps = readFileSync(new URL("../../../.ci/run", import.meta.url), "utf8").split("\n");
    for (const command of text.split(" && ")) expect(steps).toContain(`step ${command}`);
  },
};
