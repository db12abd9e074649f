import { once } from "node:events";
import { createServer } from "node:http";
import { describe, expect, onTestFinished, test } from "vitest";
import { CLIENTS } from "./support/clients.js";
import { startMachine } from "./support/machine.js";
import { LAST_WORDS, scriptedModel } from "./support/scripted.js";
import { LINGER } from "./support/task.js";

/** A company's web proxy, which cannot reach this machine's loopback. It forwards nothing, and notes what it was asked. */
async function startWebProxy() {
  const asked = [];
  const server = createServer(({ url }, response) => asked.push(url) && response.writeHead(400).end());
  server.on(
    "connect",
    ({ url }, socket) => asked.push(url) && socket.on("error", () => {}).end("HTTP/1.1 403 No\r\n\r\n"),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}`, asked };
}

/** Only the user's shell has the proxy: Pith was started without it. */
async function behindProxy(client, exemptions, start) {
  const machine = await startMachine(client, { "show.sh": `echo "exempt: $NO_PROXY $no_proxy"\n${LINGER}` });
  const proxy = await startWebProxy();
  const model = scriptedModel([() => client.tools.run("sh show.sh")]);
  machine.pith.provider.respond = model.respond;
  Object.assign(machine.env, { HTTP_PROXY: proxy.url, HTTPS_PROXY: proxy.url, ...exemptions });

  expect(await start(machine)).toContain(LAST_WORDS);
  expect(proxy.asked.filter((url) => url.includes("127.0.0.1"))).toEqual([]);
  const [, lists] = /exempt: ([\w., ]*)/.exec(model.turns.at(-1).results[0]);
  for (const list of lists.trim().split(" ")) expect(list.split(",")).toContain("wiki.corp.test");
}

describe.each(CLIENTS)("behind a web proxy, $id reaches Pith and keeps its exemptions", (client) => {
  const both = { NO_PROXY: "wiki.corp.test", no_proxy: "wiki.corp.test" };

  // With a list that none of its files outranks, an agent is not connected.
  const lists = {
    "gemini-cli": { no_proxy: both.no_proxy },
    "qwen-code": { NO_PROXY: both.NO_PROXY },
    "copilot-cli": { NO_PROXY: `${both.NO_PROXY},127.0.0.1` },
  };

  test("when connected", () =>
    behindProxy(client, lists[client.id] ?? both, async (machine) => {
      await machine.runPith("connect", client.id);
      const printed = await machine.runClient();
      expect(await machine.runPith("doctor")).not.toContain("FAULT");
      return printed;
    }));

  test("in pith run", () => behindProxy(client, both, (machine) => machine.runPith("run", "--", ...client.command())));
});
