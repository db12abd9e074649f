import { Gauge } from "lucide-react";
import { lazy } from "react";

export const title = "Modes";
export const icon = Gauge;
export const order = 40;
export const component = lazy(async () => ({ default: (await import("./modes.tsx")).Modes }));
