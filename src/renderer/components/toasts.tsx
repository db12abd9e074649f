import { X } from "lucide-react";
import { dismiss, useToasts } from "../lib/toasts.ts";
import { Button } from "./button.tsx";

/** A modal dialog covers the page's toasts, so it has its own copy; the styles show one at a time. */
export function Toasts() {
  return (
    <div className="toasts" aria-live="polite">
      {useToasts().map(({ id, text, tone }) => (
        <div key={id} className="toast" data-tone={tone}>
          <p>{text}</p>
          <Button variant="quiet" size="small" icon={X} aria-label="Dismiss" onClick={() => dismiss(id)} />
        </div>
      ))}
    </div>
  );
}
