import { globSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { TRANSCRIPTS } from "../../src/main/agents/connectors.ts";
import { PROFILES } from "../../src/main/agents/profiles.ts";
import { AGENT_IDS, AGENTS, NAMED_AGENTS } from "../../src/shared/agents.ts";

const cwd = join(import.meta.dirname, "../../src/main/agents");
const foldersWith = (file) => globSync(`*/${file}`, { cwd }).map(dirname).sort();
const idsOf = (profiles) => profiles.map(({ id }) => id).sort();

test("the lists agree with the agents' folders", () => {
  expect(idsOf(PROFILES)).toEqual(foldersWith("profile.ts"));
  expect(Object.keys(NAMED_AGENTS).sort()).toEqual(
    idsOf(PROFILES.filter(({ signature, introduction }) => signature ?? introduction)),
  );
  expect(AGENT_IDS.toSorted()).toEqual(foldersWith("connector.ts"));
  expect(AGENT_IDS.filter((id) => AGENTS[id].audited).sort()).toEqual(foldersWith("transcripts.ts"));
  expect(TRANSCRIPTS).toHaveLength(foldersWith("transcripts.ts").length);
});
