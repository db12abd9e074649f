import { X } from "lucide-react";
import { type ReactNode, useId, useLayoutEffect, useRef } from "react";
import { Button } from "./button.tsx";
import { Toasts } from "./toasts.tsx";

interface DialogProps {
  open?: boolean;
  title: string;
  onClose(): void;
  /** `sheet` slides in from the right and fills the height. */
  size?: "normal" | "wide" | "sheet";
  actions?: ReactNode;
  children: ReactNode;
}

export const Dialog = ({ open = true, ...rest }: DialogProps) => (open ? <Modal {...rest} /> : null);

function Modal({ title, onClose, size = "normal", actions, children }: DialogProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    // Closing it before it is removed gives the focus back.
    return () => element?.close();
  }, []);

  return (
    <dialog
      ref={dialog}
      className="dialog"
      data-size={size}
      aria-labelledby={titleId}
      onClose={(event) => event.target === dialog.current && !dialog.current.open && onClose()}
      onPointerDown={(event) => size === "sheet" && event.target === dialog.current && onClose()}
    >
      <header>
        <h2 id={titleId}>{title}</h2>
        <Button variant="quiet" icon={X} aria-label="Close" onClick={onClose} />
      </header>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: long content must scroll by keyboard */}
      <div className="dialog-body" tabIndex={0}>
        {children}
      </div>
      {actions && <footer className="row">{actions}</footer>}
      <Toasts />
    </dialog>
  );
}

interface ConfirmProps extends Omit<DialogProps, "actions" | "size"> {
  confirmLabel: string;
  onConfirm(): unknown;
}

/** Asks before something that cannot be undone. */
export function ConfirmDialog({ confirmLabel, onConfirm, ...rest }: ConfirmProps) {
  async function confirm() {
    await onConfirm();
    rest.onClose();
  }
  const actions = (
    <>
      <Button onClick={rest.onClose}>Cancel</Button>
      <Button variant="danger" onClick={confirm}>
        {confirmLabel}
      </Button>
    </>
  );
  return <Dialog actions={actions} {...rest} />;
}
