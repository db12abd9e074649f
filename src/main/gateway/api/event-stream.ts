import { EVENTS_PATH } from "../../../shared/api/events.ts";
import type { Services } from "../services.ts";
import type { Api } from "./api.ts";

const HEARTBEAT_MS = 15_000;
const MAX_UNREAD_BYTES = 4 * 1024 * 1024;

export function serveEvents(api: Api, { events }: Pick<Services, "events">): void {
  api.app.get(EVENTS_PATH, (_request, reply) => {
    const response = reply.hijack().raw;
    response.writeHead(200, { "content-type": "text/event-stream", "cache-control": "no-store" });
    // A listener that falls behind is dropped; it reconnects and fetches the current state.
    const send = (text: string) =>
      response.writableLength > MAX_UNREAD_BYTES ? response.destroy() : response.write(text);
    send(": connected\n\n");
    const heartbeat = setInterval(send, HEARTBEAT_MS, ": alive\n\n");
    const stopListening = events.listen((event) => send(`data: ${JSON.stringify(event)}\n\n`));
    response.on("close", () => {
      clearInterval(heartbeat);
      stopListening();
    });
  });
}
