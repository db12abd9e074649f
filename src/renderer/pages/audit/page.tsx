import { ScanSearch } from "lucide-react";
import { lazy } from "react";

export const title = "Audit";
export const icon = ScanSearch;
export const order = 30;
export const component = lazy(async () => ({ default: (await import("./audit.tsx")).Audit }));
