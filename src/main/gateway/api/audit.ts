import { auditEndpoints as endpoints } from "../../../shared/api/audit.ts";
import type { Services } from "../services.ts";
import type { Api } from "./api.ts";

export function serveAudit(api: Api, { audits }: Pick<Services, "audits">): void {
  api.serve(endpoints.getAudit, audits.state);
  api.serve(endpoints.startAudit, ({ body }) => audits.start(body));
  api.serve(endpoints.stopAudit, audits.stop);
}
