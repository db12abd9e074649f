import { create } from "zustand";
import { explain } from "./refusals.ts";

const SHOWN_MS = { info: 4000, bad: 10_000 };

interface Toast {
  id: number;
  text: string;
  tone: keyof typeof SHOWN_MS;
}

export const useToasts = create<Toast[]>(() => []);
let nextId = 0;

export const dismiss = (id: number): void => useToasts.setState((all) => all.filter((one) => one.id !== id), true);

export function toast(text: string, tone: Toast["tone"] = "info"): void {
  const id = nextId++;
  useToasts.setState((all) => [...all.filter((one) => one.text !== text), { id, text, tone }], true);
  setTimeout(dismiss, SHOWN_MS[tone], id);
}

/** The value, or undefined once a toast has said why not. */
export async function attempt<Value>(work: Promise<Value>, success?: string): Promise<Value | undefined> {
  try {
    const value = await work;
    if (success) toast(success);
    return value;
  } catch (error) {
    toast(explain(error), "bad");
    return undefined;
  }
}
