import "@fontsource-variable/inter/opsz.css";
import "@fontsource-variable/jetbrains-mono/wght.css";
import "./styles/tokens.css";
import "./styles/base.css";
import "./styles/controls.css";
import "./styles/surfaces.css";
import "./styles/overlays.css";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { connect } from "./lib/gateway.ts";
import { followSettings } from "./lib/settings.ts";
import { App } from "./shell/app.tsx";

followSettings();
connect();

createRoot(document.getElementById("root") as HTMLElement).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
