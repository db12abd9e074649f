// Random lives of a conversation, against a provider that checks the signatures of thinking.
import * as fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { MODES } from "../../src/shared/settings/modes.ts";
import { startPith } from "../support/gateway.js";
import { codeLines, numbered } from "../support/results.js";
import { flatBlocks, Signer } from "../support/signing-provider.js";
import { anthropic, testRun } from "../support/wires.js";

const HOUR_MS = 3_600_000;
const BATCHES = [1, 2, 3];
const SEQUENCES = 100;
const MODELS = ["claude-opus-5-6", "claude-opus-5-6", "claude-sonnet-4-5"];

const act = (weight, name, value = fc.constant()) => ({ weight, arbitrary: fc.tuple(fc.constant(name), value) });
const action = fc.oneof(
  act(30, "run", fc.nat(3)),
  act(20, "read", fc.nat(3)),
  act(12, "ask"),
  act(4, "rewind", fc.nat(5)),
  act(3, "fork", fc.nat(5)),
  act(4, "switch", fc.nat(9)),
  act(2, "compact"),
  act(5, "model", fc.constantFrom(...MODELS)),
  act(7, "mode", fc.constantFrom(...MODES)),
  act(3, "master", fc.boolean()),
  act(2, "headerOff"),
  act(2, "styles", fc.boolean()),
  act(7, "pause", fc.constantFrom(0.2, 2, 30)),
  act(1, "jump", fc.constantFrom(2400, -2400)),
  act(1, "erase"),
  act(1, "sweep"),
  act(1, "restart"),
);

const withoutThinking = (body) => flatBlocks(body).filter(({ type }) => type !== "thinking");

/** A client, and what it may expect of the requests that the provider gets. */
class Life {
  /** Each step holds the request that its answer came from, as the provider got it. */
  steps;
  others = [];
  model = MODELS[0];
  /** Counts the times that Pith was told to forget, or to bring the originals back. */
  epoch = 0;
  enabled = true;
  checkpoints = 0;

  constructor(pith, signer, name) {
    Object.assign(this, { pith, signer, name, steps: [{ user: `Mend ${name}.` }] });
  }

  async turn(next, headers) {
    const { pith, signer, steps, model } = this;
    const body = anthropic.body(steps, {
      model,
      system: "You are a coding agent.",
      cache_control: { type: "ephemeral" },
    });
    const record = await pith.recordOf(() => pith.send(anthropic.path, body, headers));
    const sent = pith.provider.last.body;
    pith.provider.requests.length = 0;
    expect(signer.invalid).toEqual([]);
    const last = steps.findLast((step) => step.sent);
    this.checkpoints += Number(Boolean(record.checkpoint));
    if (last?.epoch === this.epoch && !record.checkpoint && this.enabled && !headers) {
      const blocks = last.sent.model === model ? flatBlocks : withoutThinking;
      expect(blocks(sent).slice(0, blocks(last.sent).length)).toEqual(blocks(last.sent));
    }
    const [answer, ...rest] = next(`${this.name}_${signer.signature}`);
    this.steps = [...steps, { ...answer, signature: signer.signature, sent, epoch: this.epoch }, ...rest];
  }

  run = (label, headers) => this.turn((id) => [testRun(`part${label}`, { id })], headers);
  read = (file) =>
    this.turn((id) => [{ id, file: `/shop/m${file}.ts`, output: numbered(codeLines(120, `v${file}_`)) }]);
  ask = () =>
    this.turn((id) => [{ answer: `Done with ${id}.` }, { user: "Could you please go on to the next part now?" }]);
  headerOff = () => this.run(0, { "x-omniroute-compression": "off" });
  rewind(count) {
    this.steps = this.steps.slice(0, Math.max(this.steps.length - count, 1));
    if (this.steps.at(-1).answer) this.steps.push({ user: "Try another way." });
  }
  fork(count) {
    this.others.push(this.steps);
    this.rewind(count);
  }
  switch(to) {
    if (!this.others.length) return;
    const at = to % this.others.length;
    [this.steps, this.others[at]] = [this.others[at], this.steps];
  }
  /** The client keeps the last exchange, whose thinking it knows to be void. */
  compact() {
    const kept = this.steps.filter(({ id }) => id).slice(-1);
    this.steps = [
      { user: `Summary of ${this.name} at ${this.signer.signature}.` },
      ...kept.map(({ signature, sent, ...step }) => step),
    ];
  }
  mode = (defaultMode) => this.pith.configure({ defaultMode });
  master(enabled) {
    this.enabled = enabled;
    return this.pith.configure({ enabled });
  }
  styles = (on) => this.pith.configure({ outputStyles: on ? [{ id: "terse-prose", level: "full" }] : [] });
  pause(hours) {
    this.hasPaused ||= hours > 1 && hours < 100;
    vi.setSystemTime(Date.now() + hours * HOUR_MS);
  }
  async jump(hours) {
    await this.pith.sweep();
    this.pause(hours);
    await this.pith.sweep();
    this.pause(-hours);
    await this.pith.sweep();
    // The sweep before the jump may find that the conversation has really expired.
    if (this.hasPaused) this.epoch++;
  }
  async erase() {
    await this.pith.client.call("eraseEverything");
    this.epoch++;
  }
  /** Two days pass, and conversations are kept for one. */
  async sweep() {
    await this.pith.sweep();
    this.pause(48);
    await this.pith.sweep();
    this.epoch++;
  }
  restart = () => this.pith.restart();
}

test.each(BATCHES)(
  `in ${SEQUENCES} sequences no thinking is invalid, and no prefix changes outside a checkpoint (seed %d)`,
  async (seed) => {
    vi.useFakeTimers({ toFake: ["Date"], shouldAdvanceTime: true, advanceTimeDelta: 1 });
    onTestFinished(() => vi.useRealTimers());
    const signer = new Signer();
    const pith = await startPith({ respond: signer.respond });
    await pith.client.call("putGatewaySettings", { body: { retention: { ledgerDays: 1 } } });
    let [lives, checkpoints] = [0, 0];
    async function holds(actions) {
      const life = new Life(pith, signer, `life${lives++}`);
      signer.invalid = [];
      await pith.configure({ enabled: true, defaultMode: "balanced", outputStyles: [] });
      for (const [name, value] of actions) {
        if (name === "model") life.model = value;
        else await life[name](value);
      }
      checkpoints += life.checkpoints;
    }
    await fc.assert(fc.asyncProperty(fc.array(action, { minLength: 15, maxLength: 30 }), holds), {
      seed,
      numRuns: SEQUENCES,
    });
    expect(signer.checked).toBeGreaterThan(1000);
    expect(checkpoints).toBeGreaterThan(20);
  },
  600_000,
);
