import { Layers } from "lucide-react";
import { lazy } from "react";

export const title = "Combos";
export const icon = Layers;
export const order = 70;
export const component = lazy(async () => ({ default: (await import("./combos.tsx")).Combos }));
