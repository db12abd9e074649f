import { createHash, timingSafeEqual } from "node:crypto";
import type { Readable } from "node:stream";
import type { FastifyError, FastifyInstance, FastifyReply, FastifyRequest } from "fastify";
import type { CheckedInput, Endpoint, EndpointOutput } from "../../../shared/api/endpoint.ts";
import { ApiError, checked } from "../../../shared/api/errors.ts";
import { JsonLimitError, parseWithinLimits } from "../../dialects/json-limits.ts";

interface CallContext {
  /** The caller holds the token. */
  authorized: boolean;
  reply: FastifyReply;
}

/** A text route may answer with a stream. */
type Answer<E extends Endpoint> = EndpointOutput<E> | (E extends { produces: string } ? Readable : never);

export interface Api {
  /** Serves an endpoint: access and input are checked before `handle` runs, and it throws an ApiError to refuse. */
  serve<E extends Endpoint>(
    endpoint: E,
    handle: (input: CheckedInput<E>, context: CallContext) => Answer<E> | Promise<Answer<E>>,
  ): void;
  isAuthorized(request: FastifyRequest): boolean;
  /** For the few routes that are not plain endpoints. */
  app: FastifyInstance;
}

const digest = (text: string) => createHash("sha256").update(text).digest();

export function createApi(app: FastifyInstance, token: string): Api {
  const expected = digest(`Bearer ${token}`);
  const isAuthorized = ({ headers }: FastifyRequest) => timingSafeEqual(digest(headers.authorization ?? ""), expected);

  // `curl -d` labels JSON as a form unless told otherwise.
  app.removeAllContentTypeParsers();
  app.addContentTypeParser("*", { parseAs: "buffer" }, async (_request: FastifyRequest, bytes: Buffer) => {
    try {
      return bytes.length ? parseWithinLimits(new TextDecoder().decode(bytes), "The body") : undefined;
    } catch (error) {
      if (error instanceof JsonLimitError) throw new ApiError(400, error.message);
      throw new SyntaxError((error as Error).message);
    }
  });
  app.setErrorHandler(sendError);

  const serve: Api["serve"] = (endpoint, handle) => {
    for (const url of [endpoint.path, ...(endpoint.aliases ?? [])]) {
      app.route({
        method: endpoint.method,
        url,
        async handler(request, reply) {
          const authorized = isAuthorized(request);
          if (endpoint.access === "token" && !authorized) {
            throw new ApiError(401, "This route needs the token in the data directory, as a bearer header.");
          }
          const input = {
            params: endpoint.params && checked(endpoint.params, request.params),
            query: endpoint.query && checked(endpoint.query, request.query),
            body: endpoint.body && checked(endpoint.body, request.body),
          };
          reply.status(endpoint.status ?? 200).header("cache-control", "no-store");
          const answer = await handle(input as unknown as CheckedInput<typeof endpoint>, { authorized, reply });
          if (endpoint.produces && !reply.hasHeader("content-type")) reply.type(`${endpoint.produces}; charset=utf-8`);
          return reply.send(answer);
        },
      });
    }
  };
  return { serve, isAuthorized, app };
}

function sendError(error: FastifyError, _request: FastifyRequest, reply: FastifyReply) {
  if (error instanceof ApiError) {
    return reply.status(error.status).send({ error: { message: error.message, details: error.details } });
  }
  if (error instanceof SyntaxError) return reply.status(400).send({ error: "Invalid JSON body", cause: error.message });
  return reply.status(error.statusCode ?? 500).send({ error: { message: error.message } });
}
