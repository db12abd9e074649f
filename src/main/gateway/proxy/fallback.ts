import type { Target } from "../../routing/router.ts";
import type { Upstream, UpstreamCall, UpstreamResponse } from "../../routing/upstream.ts";
import { MINUTE_MS } from "../../time.ts";
import type { Incoming } from "./model-call.ts";

type Sender = Pick<Upstream, "send">;

const isRetryable = (status: number) => status === 429 || status >= 500;

/**
 * How long a target may take to begin its answer. One that is not streamed begins only when it is finished. Both leave
 * the next target some of the five minutes after which clients give up.
 */
export function patienceFor({ json, address }: Incoming): number {
  const streams = json?.value.stream === true || address.pathname.endsWith(":streamGenerateContent");
  return (streams ? 2 : 4) * MINUTE_MS;
}

/** Sends to each target in turn until one takes the request. The last one's answer stands, whatever and whenever it is. */
export async function firstToAnswer(
  upstream: Sender,
  [target, next, ...rest]: readonly [Target, ...Target[]],
  patienceMs: number,
  callTo: (target: Target) => UpstreamCall,
): Promise<{ target: Target; response: UpstreamResponse }> {
  const call = callTo(target);
  if (!next) return { target, response: await upstream.send(call) };
  const response = await answerWithin(patienceMs, upstream, call);
  return response ? { target, response } : firstToAnswer(upstream, [next, ...rest], patienceMs, callTo);
}

/** Undefined if the target fails or stays silent, in which case its call is cancelled. */
async function answerWithin(ms: number, upstream: Sender, call: UpstreamCall): Promise<UpstreamResponse | undefined> {
  const givenUp = new AbortController();
  const timer = setTimeout(() => givenUp.abort(), ms);
  const signal = AbortSignal.any([givenUp.signal, call.signal ?? []].flat());
  try {
    const response = await upstream.send({ ...call, signal });
    if (isRetryable(response.statusCode)) return void response.body.dump().finally(() => clearTimeout(timer));
    await firstByteOf(response);
    clearTimeout(timer);
    return response;
  } catch (error) {
    clearTimeout(timer);
    if (call.signal?.aborted) throw error;
    return undefined;
  }
}

/** Headers are no answer yet: a server in front of the model may send them at once. It takes nothing from the body. */
const firstByteOf = ({ body }: UpstreamResponse) =>
  new Promise((resolve, reject) => body.once("readable", resolve).once("end", resolve).once("error", reject));
