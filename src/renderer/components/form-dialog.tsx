import { type ReactNode, type SubmitEvent, useId, useState } from "react";
import { messageOf } from "../lib/errors.ts";
import { Button } from "./button.tsx";
import { Dialog } from "./dialog.tsx";
import { Banner } from "./surfaces.tsx";

interface FormDialogProps {
  title: string;
  size?: "normal" | "wide";
  /** If it rejects, the dialog stays open with what was typed, and shows why. */
  onSave(form: FormData): Promise<unknown>;
  onClose(): void;
  children: ReactNode;
}

export function FormDialog({ onSave, children, ...dialog }: FormDialogProps) {
  const form = useId();
  const [state, setState] = useState<{ saving?: boolean; error?: unknown }>({});
  function submit(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    if (state.saving) return;
    setState({ saving: true });
    onSave(new FormData(event.currentTarget)).then(dialog.onClose, (error) => setState({ error }));
  }
  const actions = (
    <>
      {state.error !== undefined && (
        <div className="grow">
          <Banner tone="bad">{messageOf(state.error)}</Banner>
        </div>
      )}
      <Button onClick={dialog.onClose}>Cancel</Button>
      <Button variant="primary" type="submit" form={form}>
        Save
      </Button>
    </>
  );
  return (
    <Dialog actions={actions} {...dialog}>
      <form id={form} className="stack" onSubmit={submit}>
        {children}
      </form>
    </Dialog>
  );
}
