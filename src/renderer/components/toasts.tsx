import { X } from "lucide-react";
import { useId, useLayoutEffect } from "react";
import { create } from "zustand";
import { dismiss, useToasts } from "../lib/toasts.ts";
import { Button } from "./button.tsx";

/** The places that can show toasts, in the order in which they opened. */
const usePlaces = create<string[]>(() => []);

/** A modal dialog covers the page, so it has a place of its own. Only the topmost place shows the toasts. */
export function Toasts() {
  const place = useId();
  useLayoutEffect(() => {
    usePlaces.setState((all) => [...all, place], true);
    return () => usePlaces.setState((all) => all.filter((one) => one !== place), true);
  }, [place]);
  const topmost = usePlaces((all) => all.at(-1) === place);
  const toasts = useToasts();
  return (
    <div className="toasts" aria-live="polite">
      {topmost &&
        toasts.map(({ id, text, tone }) => (
          <div key={id} className="toast" data-tone={tone}>
            <p>{text}</p>
            <Button variant="quiet" size="small" icon={X} aria-label="Dismiss" onClick={() => dismiss(id)} />
          </div>
        ))}
    </div>
  );
}
