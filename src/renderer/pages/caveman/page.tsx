import { Scissors } from "lucide-react";
import { lazy } from "react";

export const title = "Caveman";
export const icon = Scissors;
export const order = 55;
export const component = lazy(async () => ({ default: (await import("./caveman.tsx")).Caveman }));
