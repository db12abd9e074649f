import { ListFilter } from "lucide-react";
import { lazy } from "react";

export const title = "Filters";
export const icon = ListFilter;
export const order = 50;
export const component = lazy(async () => ({ default: (await import("./filters.tsx")).Filters }));
