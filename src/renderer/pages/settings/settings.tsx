import "./settings.css";
import { Loaded, PageHeader } from "../../components/index.ts";
import { call } from "../../lib/gateway.ts";
import { attempt } from "../../lib/toasts.ts";
import { useQuery } from "../../lib/use-query.ts";
import { Addresses } from "./addresses.tsx";
import { Computer } from "./computer.tsx";
import { DailyLimit } from "./daily-limit.tsx";
import { Prices } from "./prices.tsx";
import { Retention } from "./retention.tsx";
import type { SectionProps } from "./section.ts";

export default function SettingsPage() {
  const gateway = useQuery("getGatewaySettings", undefined, { on: ["gateway"] });
  const status = useQuery("getStatus", undefined, { on: ["gateway"] }).data;
  const save: SectionProps["save"] = async (body) => {
    const saved = await attempt(call("putGatewaySettings", { body }), "Saved.");
    await gateway.reload();
    return saved !== undefined;
  };
  return (
    <>
      <PageHeader
        title="Settings"
        description={status && `Pith ${status.version}. Changes are saved as you make them.`}
      />
      <Loaded query={gateway}>
        {({ settings, pinned }) => (
          <>
            <Addresses settings={settings} save={save} pinned={pinned} listening={status?.port} />
            <DailyLimit settings={settings} save={save} />
            <Prices settings={settings} save={save} reload={gateway.reload} />
            <Retention settings={settings} save={save} />
          </>
        )}
      </Loaded>
      {status && <Computer dataDir={status.dataDir} logDir={status.logDir} />}
    </>
  );
}
