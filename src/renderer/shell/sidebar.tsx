import logo from "../../../resources/icons/logo.svg";
import type { PlanView } from "../../shared/api/plan.ts";
import type { Settings } from "../../shared/settings/compression.ts";
import { Button, CopyButton, type Tone } from "../components/index.ts";
import { useGateway, useGatewayUrl } from "../lib/gateway.ts";
import { useSettings } from "../lib/settings.ts";
import { SECTIONS } from "./pages.ts";

export function Sidebar({ current }: { current?: string }) {
  return (
    <aside className="sidebar">
      <Button className="skip" onClick={() => document.querySelector("main")?.focus()}>
        Skip to the page
      </Button>
      <p className="brand">
        <img src={logo} alt="" width={28} height={28} />
        Pith
      </p>
      <nav aria-label="Pages">
        {Object.entries(SECTIONS).map(([title, pages]) => (
          <div key={title} className="nav-section">
            <p>{title}</p>
            {pages.map((page) => (
              <a key={page.name} href={`#/${page.name}`} aria-current={page.name === current ? "page" : undefined}>
                <page.icon aria-hidden />
                {page.title}
              </a>
            ))}
          </div>
        ))}
      </nav>
      <GatewayStatus />
    </aside>
  );
}

function runningStatus({ enabled }: Settings, { mode, label, watchOnly }: PlanView): [Tone, string] {
  if (!enabled) return ["neutral", "Forwarding only"];
  if (watchOnly) return ["warn", "Watch only"];
  return mode === "off" ? ["neutral", "Mode Off"] : ["good", `On · ${label}`];
}

function GatewayStatus() {
  const url = useGatewayUrl();
  const connection = useGateway((state) => state.connection);
  const { settings, plan } = useSettings();
  const [tone, text] =
    connection === "failed"
      ? ["bad", "Not running"]
      : connection === "running" && plan
        ? runningStatus(settings, plan)
        : ["neutral", "Starting"];
  return (
    <div className="gateway-status">
      <p className="strong" data-tone={tone} role="status">
        <span className="dot" />
        {text}
      </p>
      <p>
        <code className="muted truncate">{url.replace("http://", "")}</code>
        <CopyButton text={url} label="Copy the gateway address" />
      </p>
    </div>
  );
}
