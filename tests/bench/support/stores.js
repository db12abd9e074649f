import { DAY_MS } from "../../../src/main/time.ts";
import { recordWith } from "../../support/records.js";

const CALLS_PER_CONVERSATION = 25;

/** Records spread over 30 days, two agents, five projects and three models. `viewsAt` gives one's texts. */
export function fill(db, archive, count, viewsAt = () => []) {
  const now = Date.now();
  // Keeps the journal of each nested transaction off the disk.
  db.pragma("temp_store = MEMORY");
  db.transaction(() => {
    for (let index = 0; index < count; index++) {
      const session = Math.floor(index / CALLS_PER_CONVERSATION);
      const fields = {
        timestamp: now - 30 * DAY_MS * (1 - index / count),
        conversation: `${count}-${session}`,
        agent: `agent-${session % 2}`,
        project: `/projects/${session % 5}`,
        model: `model-${index % 3}`,
      };
      archive.add(recordWith(fields), viewsAt(index));
    }
  })();
}
