import { protectedSpans } from "../../protected.ts";

/** An icon's data is short enough for the agent to copy, which may be why it was printed. */
const IMAGE_DATA = /(data:image\/[\w.+-]{1,30};base64,)([A-Za-z0-9+/]{4000}[A-Za-z0-9+/]*={0,2})/g;

/** A model cannot see a picture in base64 text. In code and JSON the data may have to be copied, so it stays. */
export function replaceImageData(text: string, mark: (what: string) => string): string {
  if (!text.includes(";base64,")) return text;
  const guarded = protectedSpans(text).filter(({ kind }) => kind.endsWith("code") || kind === "JSON");
  let next = 0;
  return text.replace(IMAGE_DATA, (whole: string, head: string, data: string, start: number) => {
    while ((guarded[next]?.end ?? Number.POSITIVE_INFINITY) <= start) next++;
    const isGuarded = (guarded[next]?.start ?? Number.POSITIVE_INFINITY) <= start;
    return isGuarded ? whole : head + mark(`${data.length} characters of image data`);
  });
}
