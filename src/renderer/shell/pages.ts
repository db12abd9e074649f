import {
  Activity,
  Gauge,
  Layers,
  Lightbulb,
  ListFilter,
  type LucideIcon,
  MessageSquareText,
  MessagesSquare,
  Plug,
  Route,
  ScanSearch,
  Scissors,
  Settings2,
} from "lucide-react";
import type { ComponentType } from "react";
import Advice from "../pages/advice/advice.tsx";
import Agents from "../pages/agents/agents.tsx";
import Audit from "../pages/audit/audit.tsx";
import Caveman from "../pages/caveman/caveman.tsx";
import Combos from "../pages/combos/combos.tsx";
import Conversations from "../pages/conversations/conversations.tsx";
import Filters from "../pages/filters/filters.tsx";
import Live from "../pages/live/live.tsx";
import Modes from "../pages/modes/modes.tsx";
import Routing from "../pages/routing/routing.tsx";
import SettingsPage from "../pages/settings/settings.tsx";
import Styles from "../pages/styles/styles.tsx";

/** Its route is `#/<name>`. All pages load at the start, since the gateway that serves them may stop. */
const page = (name: string, title: string, icon: LucideIcon, component: ComponentType) => ({
  name,
  title,
  icon,
  component,
});

export const SECTIONS = {
  Savings: [
    page("live", "Live", Activity, Live),
    page("conversations", "Conversations", MessagesSquare, Conversations),
    page("advice", "Advice", Lightbulb, Advice),
    page("audit", "Audit", ScanSearch, Audit),
  ],
  Compression: [
    page("modes", "Modes", Gauge, Modes),
    page("filters", "Filters", ListFilter, Filters),
    page("caveman", "Caveman", Scissors, Caveman),
    page("styles", "Output styles", MessageSquareText, Styles),
    page("combos", "Combos", Layers, Combos),
  ],
  Setup: [
    page("agents", "Agents", Plug, Agents),
    page("routing", "Routing", Route, Routing),
    page("settings", "Settings", Settings2, SettingsPage),
  ],
};

export const PAGES = Object.values(SECTIONS).flat();
