import { asObject, asString, parseObject } from "../../dialects/json.ts";
import type { ToolCall } from "../../prompt/item.ts";
import type { Profile } from "../profile.ts";

const isPoll = ({ name }: ToolCall) => /^(?:read|write)_(?:bash|powershell)$/.test(name);

export const copilotCli: Profile = {
  id: "copilot-cli",
  // Its headers are those of the providers' own SDKs.
  introduction: /^You are the GitHub Copilot CLI\b/,
  alwaysHasTools: true,
  kindHeaders: [
    ["compaction", "x-interaction-type", /^conversation-compaction$/],
    ["side", "x-interaction-type", /^conversation-(?:background|sampling)$/],
    ["subagent", "x-interaction-type", /^conversation-subagent$/],
  ],
  summaryOpening: /^(?:<current_datetime>.*\n+)?(?:Some of the|The) conversation history has been summarized/,
  environment: /^<environment_context>\n(?:.{0,200}\n)?\* Current working directory: ([^\n]{1,1024})/m,
  usualNames: { rg: "grep", create: "write" },
  reportingTool: /^read_agent$/,
  isPoll,
  sessionOf: (call) =>
    (isPoll(call) &&
      asString(asObject(typeof call.input === "string" ? parseObject(call.input) : call.input).shellId)) ||
    undefined,
  runningAs: /^<command (?:started in (?:\w+ )?background )?with shellId: ([^\s>]+)/m,
  statusLine: /^<command .{0,40}shellId: /,
  wrappers: [
    {
      head: /^(?:Output too large to read at once .*\n.*\n\nPreview .*\n)?/,
      foot: /(?:^|\n)<(?:shellId: \S+ completed with exit code (?<code>-?\d+)|command .{0,40}shellId: .*)>$/,
    },
  ],
  harnessOpenings: [/(?:Some of the|The) conversation history has been summarized/],
};
