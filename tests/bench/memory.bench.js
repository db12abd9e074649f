// The built gateway's resident memory, as whole conversations pass through it again and again.
import { onRig, residentMb } from "./support/rig.js";
import { calls, SOURCE } from "./support/traffic.js";

const REPEATS = 10;

export default () =>
  onRig(async ({ startPith, delayOf }) => {
    const pith = await startPith("memory");
    const sizes = [];
    while (sizes.length <= REPEATS) {
      for (const call of calls(`round ${sizes.length}`)) await delayOf(pith, call);
      sizes.push(residentMb(pith));
    }
    // Single readings swing with the collector, so the highest of each half is compared.
    const [early, late] = [sizes.slice(0, -REPEATS / 2), sizes.slice(-REPEATS / 2)].map((half) => Math.max(...half));
    return [
      { name: `resident after all ${SOURCE} conversations`, value: sizes[0], unit: "MB", atMost: 350 },
      {
        name: `the most over ${REPEATS} repeats (${sizes.map(Math.round).join(", ")})`,
        value: Math.max(...sizes),
        unit: "MB",
        atMost: 350,
      },
      { name: "the last five repeats against those before", value: late / early, unit: "x", atMost: 1.1 },
    ];
  });
