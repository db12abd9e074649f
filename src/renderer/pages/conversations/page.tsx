import { MessagesSquare } from "lucide-react";
import { lazy } from "react";

export const title = "Conversations";
export const icon = MessagesSquare;
export const order = 20;
export const component = lazy(async () => ({ default: (await import("./conversations.tsx")).Conversations }));
