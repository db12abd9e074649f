import { type ReactNode, type SubmitEvent, useId, useState } from "react";
import { explain, explainInput } from "../lib/refusals.ts";
import { useExclusive } from "../lib/use-exclusive.ts";
import { Button } from "./button.tsx";
import { Dialog } from "./dialog.tsx";
import { Banner } from "./surfaces.tsx";

interface FormDialogProps {
  title: string;
  size?: "normal" | "wide";
  /** If it rejects, the dialog stays open with what was typed, and marks the control whose `name` was refused. */
  onSave(form: FormData): Promise<unknown>;
  onClose(): void;
  /** Names what saving would delete. */
  deletes?: string;
  children: ReactNode;
}

export function FormDialog({ onSave, deletes, children, ...dialog }: FormDialogProps) {
  const form = useId();
  const [refusal, setRefusal] = useState<string>();
  const save = useExclusive(async (element: HTMLFormElement) => {
    for (const marked of element.querySelectorAll("[aria-invalid]")) marked.removeAttribute("aria-invalid");
    const faults = [...element.querySelectorAll("input")].flatMap((input) => explainInput(input) ?? []).join(" ");
    setRefusal(faults);
    if (!faults)
      await onSave(new FormData(element)).then(dialog.onClose, (error) => setRefusal(explain(error, element)));
    element.querySelector<HTMLElement>("[aria-invalid]")?.focus();
  });
  function submit(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    save(event.currentTarget);
  }
  const actions = (
    <>
      {refusal && (
        <div className="grow">
          <Banner tone="bad">{refusal}</Banner>
        </div>
      )}
      <Button onClick={dialog.onClose}>Cancel</Button>
      <Button variant={deletes ? "danger" : "primary"} type="submit" form={form}>
        {deletes ? `Delete ${deletes} and save` : "Save"}
      </Button>
    </>
  );
  return (
    <Dialog actions={actions} {...dialog}>
      <form id={form} className="stack" noValidate onSubmit={submit}>
        {children}
      </form>
    </Dialog>
  );
}
