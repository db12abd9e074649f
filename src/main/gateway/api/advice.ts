import { adviceEndpoints as endpoints } from "../../../shared/api/advice.ts";
import type { Services } from "../services.ts";
import type { Api } from "./api.ts";

export function serveAdvice(api: Api, { advice }: Pick<Services, "advice">): void {
  api.serve(endpoints.getAdvice, advice.report);
  api.serve(endpoints.previewAdvice, ({ params, body }) => advice.preview(params.id, body));
  api.serve(endpoints.applyAdvice, ({ params, body }) => advice.apply(params.id, body));
  api.serve(endpoints.undoAdvice, ({ params }) => {
    advice.undo(params.id);
    return { ok: true } as const;
  });
  api.serve(endpoints.takeAdviceNews, () => ({ item: advice.takeNews() }));
}
