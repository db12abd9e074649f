import { ApiError } from "../../../shared/api/errors.ts";
import type { Family } from "../../dialects/dialect.ts";
import { quotaIn } from "../../dialects/quota.ts";
import type { Route, Target } from "../../routing/router.ts";
import type { UpstreamResponse } from "../../routing/upstream.ts";
import type { Services } from "../services.ts";
import type { Destination } from "./destination.ts";
import type { Incoming } from "./model-call.ts";

/** It holds no figure, since some clients retry any error whose text looks like a status of 429 or 500. */
const REFUSAL =
  "Pith refused this request, because today's spend on API keys has reached your daily limit. " +
  "To go on before midnight, raise the limit or switch it off in Pith's Settings, which `pith open` leads to.";

/** What each API's agents do not retry. After a 400, Claude Code tries a dozen simpler forms of its request. */
const FINAL_STATUS: Record<Family, number> = { anthropic: 402, openai: 400, gemini: 400 };

/** A client's login goes only to its own provider. A combo's other targets are paid for with a key. */
export const isUnderSubscription = ({ subscription }: Destination, { foreign }: Target): boolean =>
  subscription && !foreign;

/** The route without the targets that a reached limit forbids. Throws if none is left. */
export async function withinDailyLimit(
  route: Route,
  family: Family,
  destination: Destination,
  { dailyLimit }: Pick<Services, "dailyLimit">,
): Promise<Route> {
  const [first, ...rest] = route.targets.filter((target) => isUnderSubscription(destination, target));
  const spendsNoKey = first && rest.length + 1 === route.targets.length;
  if (spendsNoKey || !(await dailyLimit.isReached())) return route;
  if (!first) throw new ApiError(FINAL_STATUS[family], REFUSAL);
  return { ...route, targets: [first, ...rest] };
}

/** Keeps what a reply's headers say of the subscription, once they are on their way to the client. */
export function noteQuota(
  { address, headers: asked }: Incoming,
  { headers }: UpstreamResponse,
  { quota, log }: Pick<Services, "quota" | "log">,
): void {
  setImmediate(() => {
    try {
      const reading = quotaIn(address.family, asked, headers, Date.now());
      if (reading) quota.observe(reading, Date.now());
    } catch (err) {
      log.warn({ err }, "A subscription's quota could not be saved");
    }
  });
}
