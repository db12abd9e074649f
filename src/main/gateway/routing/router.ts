import type { IncomingHttpHeaders } from "node:http";
import type { DialectId } from "../../../shared/record.ts";
import type { RoutingOverride } from "../../compression/plan.ts";
import type { Family } from "../../dialects/dialect.ts";

/** One place that a request can be sent. */
export interface Target {
  /** The name under which it is recorded. */
  provider: string;
  /** For Anthropic and Gemini without a version path; for OpenAI with it. */
  baseUrl: string;
  /** The model to ask for, where that is not the one that the client named. */
  model?: string;
  /** The headers to send, credentials included. */
  headers: IncomingHttpHeaders;
  /** A provider that the user added. No credential of the client's may reach it. */
  foreign?: true;
}

export interface RouteRequest {
  family: Family;
  /** Undefined for a call such as `count_tokens`, which names a model but asks for no answer. */
  dialect?: DialectId;
  model: string;
  /** Where the request goes if the model names no provider or combo, with the client's own headers. */
  direct: Target;
  conversation?: string;
}

export interface Route {
  /** Tried in order: the next one after a connection failure, a 429 or a 5xx. */
  targets: [Target, ...Target[]];
  override?: RoutingOverride;
  /** Told which target answered. */
  served?(target: Target): void;
}

export interface Router {
  /** Throws an ApiError, which reaches the client in its API's error shape, if nothing can take the request. */
  route(request: RouteRequest): Route;
  /** The answer to `GET /v1/models`, or undefined to pass the call through. `fetchListed` asks the direct target. */
  listModels(family: Family, fetchListed: () => Promise<unknown>): Promise<object | undefined>;
}
