import type { RequestRecord } from "../record.ts";

export const EVENTS_PATH = "/api/events";

export type Subject = "settings" | "gateway" | "records" | "combos" | "filters" | "agents" | "routing" | "audit";

/** `changed` carries no data: a listener fetches the subject again, so every view shows the same state. */
export type GatewayEvent = { type: "request"; record: RequestRecord } | { type: "changed"; subject: Subject };
