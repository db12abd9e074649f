import { ApiError } from "../../../shared/api/errors.ts";
import { sessionEndpoints as endpoints } from "../../../shared/api/sessions.ts";
import { partsOf, summaryOf } from "../../records/sessions.ts";
import type { Services } from "../services.ts";
import type { Api } from "./api.ts";

function missing(): never {
  throw new ApiError(404, "No session has this id. It may have expired or been erased.");
}

export function serveSessions(api: Api, { archive }: Pick<Services, "archive">): void {
  const rowOf = (id: string) => archive.sessions.get(id) ?? missing();
  api.serve(endpoints.listSessions, ({ query: { order, limit, offset } }) => {
    const rows = archive.sessions.list(order, limit + 1, offset);
    return { sessions: rows.slice(0, limit).flatMap((row) => summaryOf(archive, row)), more: rows.length > limit };
  });
  api.serve(endpoints.getSession, ({ params: { id } }) => summaryOf(archive, rowOf(id))[0] ?? missing());
  api.serve(endpoints.getSessionParts, ({ params: { id } }) => ({ parts: partsOf(archive, rowOf(id)) }));
}
