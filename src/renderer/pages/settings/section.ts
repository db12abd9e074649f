import type { DeepPartial } from "../../../shared/settings/compression.ts";
import type { GatewaySettings } from "../../../shared/settings/gateway.ts";

export interface SectionProps {
  settings: GatewaySettings;
  /** Resolves to false once a toast has said why the change was refused. */
  save(patch: DeepPartial<GatewaySettings>): Promise<boolean>;
}
