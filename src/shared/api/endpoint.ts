import type { z } from "zod";

/** One management route. The gateway, the client, the IPC check and the OpenAPI document all read it. */
export interface Endpoint {
  method: "GET" | "POST" | "PUT" | "DELETE";
  path: string;
  /** Other paths that answer alike. */
  aliases?: readonly string[];
  summary: string;
  /** `token`: it reveals stored text, writes outside the database, grants trust or decides where credentials go. */
  access: "open" | "token";
  params?: z.ZodObject;
  query?: z.ZodObject;
  body?: z.ZodType;
  response: z.ZodType;
  /** The status of a success, if not 200. */
  status?: number;
  /** Set when the response is text of this media type rather than JSON. */
  produces?: string;
}

export const endpoint = <const Definition extends Endpoint>(definition: Definition): Definition => definition;

type InputPart = "params" | "query" | "body";

/** What a caller passes. */
export type EndpointInput<E extends Endpoint> = { [Part in keyof E & InputPart]: z.input<E[Part]> };
/** What a handler gets, checked and with defaults filled in. */
export type CheckedInput<E extends Endpoint> = { [Part in keyof E & InputPart]: z.output<E[Part]> };
export type EndpointOutput<E extends Endpoint> = z.output<E["response"]>;
