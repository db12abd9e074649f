import { Archive } from "../../../src/main/records/archive.ts";
import { openDatabase } from "../../../src/main/store/database.ts";
import { gatewaySettingsSchema } from "../../../src/shared/settings/gateway.ts";

/** Shortened by every mode but Off. */
export const colouredLog = (text = "compiled") =>
  Array.from({ length: 30 }, (_, line) => `\u001b[32m${text} module_${line}.o\u001b[0m      `).join("\n");

/** A model call whose last message is the result of a command. */
export const callWithOutput = ({
  command = "./build.sh",
  output = colouredLog(),
  model = "claude-sonnet-4-5",
} = {}) => ({
  model,
  max_tokens: 100,
  messages: [
    { role: "user", content: "Build it." },
    { role: "assistant", content: [{ type: "tool_use", id: "toolu_1", name: "Bash", input: { command } }] },
    { role: "user", content: [{ type: "tool_result", tool_use_id: "toolu_1", content: output }] },
  ],
});

/** Stores records as if from an earlier run of the gateway. */
export async function storeRecords(pith, records) {
  await pith.stop();
  const { db } = openDatabase(pith.dataDir);
  const { retention } = gatewaySettingsSchema.parse({});
  const archive = new Archive(db, () => retention);
  db.transaction(() => {
    for (const record of records) archive.add(record, []);
  })();
  db.close();
  await pith.start();
}

export const requestRows = (page) => page.getByRole("list", { name: "Requests" }).getByRole("link");
