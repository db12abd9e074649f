import { agentEndpoints as endpoints } from "../../../shared/api/agents.ts";
import type { Services } from "../services.ts";
import type { Api } from "./api.ts";

export function serveAgents(api: Api, { agents }: Pick<Services, "agents">): void {
  api.serve(endpoints.listAgents, agents.list);
  api.serve(endpoints.previewAgent, ({ params, body }) => agents.preview(params.id, body));
  api.serve(endpoints.connectAgent, ({ params, body }) => agents.connect(params.id, body));
  api.serve(endpoints.disconnectAgent, ({ params }) => agents.disconnect(params.id));
  api.serve(endpoints.getRun, ({ params }) => ({ calls: agents.callsOfRun(params.id) }));
  api.serve(endpoints.getSecret, () => ({ secret: agents.secret() }));
  api.serve(endpoints.releaseAgents, () => {
    agents.restoreAll();
    return agents.list();
  });
}
