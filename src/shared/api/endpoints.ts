import { adviceEndpoints } from "./advice.ts";
import { agentEndpoints } from "./agents.ts";
import { auditEndpoints } from "./audit.ts";
import { comboEndpoints } from "./combos.ts";
import { conversationEndpoints } from "./conversations.ts";
import type { EndpointInput, EndpointOutput } from "./endpoint.ts";
import { filterEndpoints } from "./filters.ts";
import { limitEndpoints } from "./limits.ts";
import { planEndpoints } from "./plan.ts";
import { previewEndpoints } from "./preview.ts";
import { proseEndpoints } from "./prose.ts";
import { recordEndpoints } from "./records.ts";
import { routingEndpoints } from "./routing.ts";
import { sessionEndpoints } from "./sessions.ts";
import { settingsEndpoints } from "./settings.ts";
import { slmEndpoints } from "./slm.ts";

export const ENDPOINTS = {
  ...settingsEndpoints,
  ...planEndpoints,
  ...previewEndpoints,
  ...recordEndpoints,
  ...limitEndpoints,
  ...filterEndpoints,
  ...proseEndpoints,
  ...comboEndpoints,
  ...conversationEndpoints,
  ...sessionEndpoints,
  ...slmEndpoints,
  ...agentEndpoints,
  ...routingEndpoints,
  ...auditEndpoints,
  ...adviceEndpoints,
};

export type EndpointName = keyof typeof ENDPOINTS;
export type InputOf<Name extends EndpointName> = EndpointInput<(typeof ENDPOINTS)[Name]>;
export type OutputOf<Name extends EndpointName> = EndpointOutput<(typeof ENDPOINTS)[Name]>;
