import { Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { attempt } from "../lib/toasts.ts";
import { Button } from "./button.tsx";
import { ConfirmDialog } from "./dialog.tsx";

interface DeleteProps {
  name: string;
  disabled?: boolean;
  onDelete(): Promise<unknown>;
  /** What follows from deleting it. */
  children: ReactNode;
}

export function DeleteButton({ name, disabled, onDelete, children }: DeleteProps) {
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
      <ConfirmDialog
        open={asking}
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
