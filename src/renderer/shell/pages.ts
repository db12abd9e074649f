import {
  Activity,
  Gauge,
  Layers,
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
import { type ComponentType, lazy } from "react";

/** Its route is `#/<name>`. */
function page(name: string, title: string, icon: LucideIcon, load: () => Promise<{ default: ComponentType }>) {
  return { name, title, icon, component: lazy(load) };
}

export const SECTIONS = {
  Savings: [
    page("live", "Live", Activity, () => import("../pages/live/live.tsx")),
    page("conversations", "Conversations", MessagesSquare, () => import("../pages/conversations/conversations.tsx")),
    page("audit", "Audit", ScanSearch, () => import("../pages/audit/audit.tsx")),
  ],
  Compression: [
    page("modes", "Modes", Gauge, () => import("../pages/modes/modes.tsx")),
    page("filters", "Filters", ListFilter, () => import("../pages/filters/filters.tsx")),
    page("caveman", "Caveman", Scissors, () => import("../pages/caveman/caveman.tsx")),
    page("styles", "Output styles", MessageSquareText, () => import("../pages/styles/styles.tsx")),
    page("combos", "Combos", Layers, () => import("../pages/combos/combos.tsx")),
  ],
  Setup: [
    page("agents", "Agents", Plug, () => import("../pages/agents/agents.tsx")),
    page("routing", "Routing", Route, () => import("../pages/routing/routing.tsx")),
    page("settings", "Settings", Settings2, () => import("../pages/settings/settings.tsx")),
  ],
};

export const PAGES = Object.values(SECTIONS).flat();
