import { Plug } from "lucide-react";
import { lazy } from "react";

export const title = "Agents";
export const icon = Plug;
export const order = 80;
export const component = lazy(async () => ({ default: (await import("./agents.tsx")).Agents }));
