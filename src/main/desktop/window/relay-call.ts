import type { Client } from "../../../shared/api/client.ts";
import type { Endpoint } from "../../../shared/api/endpoint.ts";
import { ENDPOINTS, type EndpointName } from "../../../shared/api/endpoints.ts";
import { ApiError, checked } from "../../../shared/api/errors.ts";
import type { CallResult } from "../../../shared/bridge.ts";
import type { CallInput } from "../../../shared/ipc.ts";

const isEndpoint = (name: string): name is EndpointName => Object.hasOwn(ENDPOINTS, name);

/** Makes a management call for the window, which holds no token. Only what the endpoint table describes gets through. */
export async function relayCall(client: Client, name: string, input: CallInput = {}): Promise<CallResult> {
  try {
    if (!isEndpoint(name)) throw new ApiError(404, `There is no endpoint named ${name}.`);
    const endpoint: Endpoint = ENDPOINTS[name];
    for (const part of ["params", "query", "body"] as const) {
      const schema = endpoint[part];
      if (schema) checked(schema, input[part] ?? {});
      else if (input[part] !== undefined) throw new ApiError(400, `${name} takes no ${part}.`);
    }
    return { ok: true, value: await client.call(name, input as never) };
  } catch (error) {
    const { status = 0, message, details } = error as ApiError;
    return { ok: false, status, message, details };
  }
}
