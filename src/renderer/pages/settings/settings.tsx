import "./settings.css";
import { useState } from "react";
import { merged } from "../../../shared/settings/merge.ts";
import { Loaded, PageHeader } from "../../components/index.ts";
import { call, inTurn } from "../../lib/gateway.ts";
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
  // A change shows at once, or a second click on a switch would repeat the first.
  const [unanswered, setUnanswered] = useState<object[]>([]);
  const save: SectionProps["save"] = async (body) => {
    setUnanswered((all) => [...all, body]);
    const saved = await attempt(
      inTurn(() => call("putGatewaySettings", { body })),
      "Saved.",
    );
    await gateway.reload();
    setUnanswered((all) => all.filter((patch) => patch !== body));
    return saved !== undefined;
  };
  return (
    <>
      <PageHeader
        title="Settings"
        description={status && `Pith ${status.version}. Changes are saved as you make them.`}
      />
      <Loaded query={gateway}>
        {({ settings: saved, pinned }) => {
          const settings = unanswered.reduce<unknown>(merged, saved) as typeof saved;
          return (
            <>
              <Addresses settings={settings} save={save} pinned={pinned} listening={status?.port} />
              <DailyLimit settings={settings} save={save} />
              <Prices settings={settings} save={save} reload={gateway.reload} />
              <Retention settings={settings} save={save} />
            </>
          );
        }}
      </Loaded>
      {status && <Computer dataDir={status.dataDir} logDir={status.logDir} />}
    </>
  );
}
