import { expect } from "vitest";
import { writeTree } from "../../support/files.js";
import { times } from "../../support/results.js";
import { forwarded } from "../../support/user-filters.js";

/** As a project's file, which its tests and the user's approval put in force. */
const drops =
  (file, command, noise) =>
  async ({ pith, folder, shell, text }) => {
    writeTree(folder, { [`.rtk/${file}`]: text });
    expect(await shell("pith filters trust --yes")).toContain("1 of 1 tests pass");
    const output = [...times(20, (at) => `${noise} item-${at}`), "finished"].join("\n");
    expect(await forwarded(pith, folder, output, command)).toBe("finished\n[pith: 20 lines left out of this view]");
  };

export default {
  "[filters.deploy]": drops("filters.toml", "./deploy.sh prod", "uploading"),
  '"id": "seed"': drops("filters.json", "./seed.sh", "inserted"),
};
