import { Settings2 } from "lucide-react";
import { lazy } from "react";

export const title = "Settings";
export const icon = Settings2;
export const order = 100;
export const component = lazy(async () => ({ default: (await import("./settings.tsx")).SettingsPage }));
