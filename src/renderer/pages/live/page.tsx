import { Activity } from "lucide-react";
import { lazy } from "react";

export const title = "Live";
export const icon = Activity;
export const order = 10;
export const component = lazy(async () => ({ default: (await import("./live.tsx")).Live }));
