import { z } from "zod";
import { type StyleChoice, styleChoiceSchema } from "../../shared/settings/compression.ts";
import { styleBlock } from "../compression/styles/block.ts";
import { STYLES_MARKER } from "../compression/styles/catalog.ts";
import { checkArguments } from "./arguments.ts";
import { readRequest, revised } from "./request.ts";

/** Puts the styles' instructions at the head of the system prompt, unless it has some. Unknown ids are dropped. */
export function applyOutputStyles<Body extends object>(
  body: Body,
  styles: readonly StyleChoice[],
  language = "en",
): { body: Body; applied: boolean } {
  checkArguments({ styles: z.array(styleChoiceSchema), language: z.string() }, { styles, language });
  const request = readRequest(body);
  const styled = request.prompt.head.system.some(({ text }) => text.includes(STYLES_MARKER));
  const instructions = styled ? undefined : styleBlock(styles, language);
  return { body: revised(request, { instructions }), applied: Boolean(instructions) };
}
