import type { Core } from "../core.ts";

export function mountAgents(_core: Core): void {}
