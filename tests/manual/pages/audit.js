import { expect } from "vitest";
import { plainReply } from "../../support/provider.js";

export default {
  async "pith eval"({ local, run }) {
    local.respond = ({ url, body }) => {
      if (!body.model.includes("haiku")) return plainReply(url, { text: "UNKNOWN" });
      const { first, second } = JSON.parse(body.messages.at(-1).content);
      return plainReply(url, {
        text: /^(Four|The missing)/.test(second) || second === `It is ${first}` ? "SAME" : "DIFFERENT",
      });
    };
    const flags = `--base-url ${local.url} --sample 2 --json`;
    const { modes } = JSON.parse(await run({ flags, variables: { ANTHROPIC_API_KEY: "eval-key" } }));
    expect(modes.map(({ mode, overall }) => `${mode} ${overall.casesScored}`)).toEqual(["rtk 2", "ultra 2"]);
    const calls = new Set(
      local.requests.map(({ url, body, headers }) => `${url} ${body.model} ${headers["x-api-key"]}`),
    );
    expect([...calls].sort()).toEqual([
      "/v1/messages claude-haiku-4-5 eval-key",
      "/v1/messages claude-sonnet-4-5 eval-key",
    ]);
  },
};
