import { type ReactNode, useState } from "react";
import { ConfirmDialog } from "./dialog.tsx";

interface Question {
  title: string;
  confirmLabel: string;
  /** What would be lost. */
  text: string;
}

/** `ask` resolves to what `act` does, or to undefined if the user declines. The caller shows `dialog`. */
export function useConfirm(): { ask(question: Question, act: () => unknown): Promise<unknown>; dialog: ReactNode } {
  const [open, setOpen] = useState<Question & { act(): unknown; answer(result?: unknown): void }>();
  const dialog = open && (
    <ConfirmDialog
      title={open.title}
      confirmLabel={open.confirmLabel}
      onConfirm={async () => open.answer(await open.act())}
      onClose={() => {
        open.answer();
        setOpen(undefined);
      }}
    >
      <p>{open.text}</p>
    </ConfirmDialog>
  );
  return { ask: (question, act) => new Promise((answer) => setOpen({ ...question, act, answer })), dialog };
}
