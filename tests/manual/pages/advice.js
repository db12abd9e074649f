import { expect } from "vitest";
import { playSessions } from "../../support/advice.js";

export default {
  async "pith advice --json"({ pith, run }) {
    await playSessions(pith);
    expect(JSON.parse(await run()).items).toMatchObject([{ id: "claude-code:tools", canApply: true }]);
  },
  async "pith advice --apply"({ pith, run }) {
    await playSessions(pith);
    const printed = await run();
    expect(printed).toContain('permissions.deny += "ScheduleWakeup"');
    expect(printed).not.toContain("Workflow");
  },
};
