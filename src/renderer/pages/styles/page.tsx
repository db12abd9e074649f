import { MessageSquareText } from "lucide-react";
import { lazy } from "react";

export const title = "Output styles";
export const icon = MessageSquareText;
export const order = 65;
export const component = lazy(async () => ({ default: (await import("./styles.tsx")).Styles }));
