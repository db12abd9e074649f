import { Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { attempt } from "../lib/toasts.ts";
import { Button } from "./button.tsx";
import { ConfirmDialog, Dialog } from "./dialog.tsx";

interface DeleteProps {
  name: string;
  disabled?: boolean;
  /** Why it cannot be deleted now. That is then said, and nothing is asked. */
  uses?: readonly string[];
  onDelete(): Promise<unknown>;
  /** What follows from deleting it. */
  children: ReactNode;
}

export function DeleteButton({ name, disabled, uses = [], onDelete, children }: DeleteProps) {
  const [asking, setAsking] = useState(false);
  return (
    <>
      <Button
        variant="quiet"
        icon={Trash2}
        aria-label={`Delete ${name}`}
        disabled={disabled}
        onClick={() => setAsking(true)}
      />
      <Dialog open={asking && uses.length > 0} title={`${name} is in use`} onClose={() => setAsking(false)}>
        <p>It cannot be deleted while {uses.join(", and ")}.</p>
      </Dialog>
      <ConfirmDialog
        open={asking && !uses.length}
        title={`Delete ${name}?`}
        confirmLabel="Delete"
        onConfirm={() => attempt(onDelete())}
        onClose={() => setAsking(false)}
      >
        <p>{children}</p>
      </ConfirmDialog>
    </>
  );
}
