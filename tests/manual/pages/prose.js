import { expect } from "vitest";
import { writeTree } from "../../support/files.js";
import { ASK, chat, talk } from "../../support/wires.js";

const sentFor = async (pith, user) => (await talk(pith, chat, [{ user }])).history[0].content;

async function expectStyles(pith, settings, choices) {
  await pith.configure(settings);
  const { styles } = await pith.client.call("outputStyles");
  const texts = choices.map(([id, level]) => styles.find((style) => style.id === id).levels[level].text);
  expect(await sentFor(pith, ASK.user)).toContain(["[OmniRoute Output Styles]", ...texts].join("\n"));
}

export default {
  async "Hi there!"({ pith, text }) {
    const [before, after] = text.split("\n");
    await pith.configure({ defaultMode: "standard" });
    expect(await sentFor(pith, before)).toBe(after);
  },
  async sign_off({ pith, text }) {
    writeTree(pith.dataDir, { "rules/en/team.json": text });
    await pith.configure({ defaultMode: "stacked" });
    expect(await sentFor(pith, "Restart the load balancer when the tests have passed. Sent from my phone.")).toBe(
      "Restart the LB when the tests have passed.",
    );
  },
  outputStyles: ({ pith, text }) =>
    expectStyles(pith, JSON.parse(text), [
      ["terse-prose", "full"],
      ["less-code", "lite"],
    ]),
  cavemanOutputMode: ({ pith, text }) => expectStyles(pith, JSON.parse(`{${text}}`), [["terse-prose", "full"]]),
};
