import { randomUUID } from "node:crypto";
import { readFile } from "node:fs/promises";
import type { OutputOf } from "../../../shared/api/endpoints.ts";
import type { RequestRecord } from "../../../shared/record.ts";
import { packagePath } from "../../paths.ts";

/** Runs an Anthropic request body through the real pipeline with no provider, and adds its record as a sample. */
export type PlaySample = (body: object, conversation: string) => Promise<RequestRecord>;

/** Sends the bundled conversation as an agent would: once for each of its user turns, with all that came before. */
export async function playConversation(play: PlaySample): Promise<OutputOf<"playSample">> {
  const file = await readFile(packagePath("resources/sample/conversation.json"), "utf8");
  const { messages, ...rest }: { messages: { role: string }[] } = JSON.parse(file);
  const conversation = `sample-${randomUUID().slice(0, 8)}`;
  const requests: RequestRecord[] = [];
  for (const [index, { role }] of messages.entries()) {
    if (role === "user") requests.push(await play({ ...rest, messages: messages.slice(0, index + 1) }, conversation));
  }
  return { conversation, requests };
}
