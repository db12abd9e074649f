import { Route } from "lucide-react";
import { lazy } from "react";

export const title = "Routing";
export const icon = Route;
export const order = 90;
export const component = lazy(async () => ({ default: (await import("./routing.tsx")).Routing }));
