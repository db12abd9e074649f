import { DAY_MS } from "../../../src/main/time.ts";
import { recordWith } from "../../support/records.js";

const CALLS_PER_CONVERSATION = 25;

/**
 * Records spread over 30 days, three agents, twenty projects and four models. Number 0 of each is the latest.
 * `viewsAt` gives one's texts.
 */
export function fill(db, archive, count, viewsAt = () => []) {
  const now = Date.now();
  // Keeps the journal of each nested transaction off the disk.
  db.pragma("temp_store = MEMORY");
  db.transaction(() => {
    for (let index = 0; index < count; index++) {
      const session = Math.floor((count - 1 - index) / CALLS_PER_CONVERSATION);
      const fields = {
        timestamp: now - 30 * DAY_MS * (1 - index / count),
        conversation: `conversation-${session}`,
        agent: `agent-${session % 3}`,
        project: `/projects/${session % 20}`,
        model: `model-${index % 4}`,
      };
      archive.add(recordWith(fields), viewsAt(index));
    }
  })();
}
