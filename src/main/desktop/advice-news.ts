import { throttle } from "es-toolkit";
import { worthText } from "../../shared/advice-notes.ts";
import { MINUTE_MS } from "../time.ts";
import type { Shell } from "./shell.ts";

const ASK_EVERY_MS = 10 * MINUTE_MS;

/** Mentions advice when traffic first shows some that is worth it. The gateway remembers that it has been told. */
export function mountAdviceNews({ supervisor, state }: Pick<Shell, "supervisor" | "state">): void {
  const ask = throttle(async () => {
    const news = await supervisor.client.call("takeAdviceNews").catch(() => undefined);
    if (!news?.item) return;
    const { title, perMonth } = news.item;
    const worth = `You could save about ${worthText(perMonth)} a month`;
    state.messages.tell({ id: "advice", title: worth, body: `${title}.`, route: "/advice" });
  }, ASK_EVERY_MS);
  supervisor.on("event", (event) => event.type === "request" && ask());
}
