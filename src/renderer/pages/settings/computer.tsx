import { FolderOpen, Terminal } from "lucide-react";
import type { Bridge } from "../../../shared/bridge.ts";
import { Button, Card, CopyButton, SettingRow, Switch } from "../../components/index.ts";
import { useGateway } from "../../lib/gateway.ts";
import { attempt, toast } from "../../lib/toasts.ts";
import { bridge } from "../../lib/transport.ts";

export function Computer({ dataDir, logDir }: { dataDir: string; logDir: string }) {
  return (
    <Card title="This computer">
      {bridge && <DesktopRows bridge={bridge} />}
      <SettingRow label="Data folder" hint={<code>{dataDir}</code>}>
        <CopyButton text={dataDir} label="Copy the path of the data folder" />
      </SettingRow>
      <SettingRow label="Logs" hint={<code>{logDir}</code>}>
        {bridge && (
          <Button icon={FolderOpen} onClick={() => bridge && attempt(bridge.openLogs())}>
            Open the logs
          </Button>
        )}
        <CopyButton text={logDir} label="Copy the path of the logs" />
      </SettingRow>
    </Card>
  );
}

function DesktopRows({ bridge }: { bridge: Bridge }) {
  const startAtLogin = useGateway(({ desktop }) => desktop?.startAtLogin ?? false);
  async function install() {
    const result = await attempt(bridge.installCommand());
    if (result) toast(result.message, result.ok ? "info" : "bad");
  }
  return (
    <>
      <SettingRow label="Start at login" hint="Connected agents need the gateway to be running.">
        <Switch label="Start at login" checked={startAtLogin} onChange={(on) => attempt(bridge.setStartAtLogin(on))} />
      </SettingRow>
      <SettingRow label="The pith command" hint="Puts it on your PATH, for use in a terminal.">
        <Button icon={Terminal} onClick={install}>
          Install the command
        </Button>
      </SettingRow>
    </>
  );
}
