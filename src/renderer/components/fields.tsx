import { type ComponentProps, cloneElement, isValidElement, type ReactNode, useRef, useState } from "react";
import { explainInput } from "../lib/refusals.ts";
import { toast } from "../lib/toasts.ts";

interface FieldProps {
  label: string;
  hint?: ReactNode;
  error?: string;
  children: ReactNode;
}

/** A label above one input, textarea or Select. */
export function Field({ label, hint, error, children }: FieldProps) {
  return (
    <div className="field">
      {/* biome-ignore lint/a11y/noLabelWithoutControl: the control is the child */}
      <label>
        <span>{label}</span>
        {error && isValidElement<ComponentProps<"input">>(children)
          ? cloneElement(children, { "aria-invalid": true })
          : children}
      </label>
      {hint && <p className="hint">{hint}</p>}
      {error && (
        <p className="hint bad" role="alert">
          {error}
        </p>
      )}
    </div>
  );
}

/** A setting's name and explanation, with its control on the right. */
export function SettingRow({ label, hint, children }: Omit<FieldProps, "error">) {
  return (
    <div className="setting-row">
      <div>
        <p className="strong">{label}</p>
        {hint && <p className="hint">{hint}</p>}
      </div>
      <div className="row">{children}</div>
    </div>
  );
}

interface CommitProps<Value> extends Omit<ComponentProps<"input">, "value"> {
  /** The accessible name. */
  label: string;
  value: Value;
  /** Called on Enter or on leaving the field. If it resolves to false, what was typed stays, marked invalid. */
  onCommit(value: Value): unknown;
}

export function TextField({ label, value, onCommit, ...rest }: CommitProps<string>) {
  const [draft, setDraft] = useState<{ text: string; refused?: boolean }>();
  const saving = useRef<typeof draft>(undefined);
  async function isRefused(input: HTMLInputElement, text: string) {
    const fault = explainInput(input);
    if (fault) toast(fault, "bad");
    // By this, a refusal finds the field that it is about.
    input.toggleAttribute("data-saving", true);
    const refused = Boolean(fault) || (await onCommit(text)) === false;
    input.toggleAttribute("data-saving", false);
    return refused;
  }
  async function commit(input: HTMLInputElement) {
    if (!draft || draft.refused || draft === saving.current) return;
    saving.current = draft;
    const refused = draft.text !== value && (await isRefused(input, draft.text));
    setDraft((now) => (now !== draft ? now : refused ? { ...draft, refused } : undefined));
  }
  return (
    <input
      aria-label={label}
      aria-invalid={draft?.refused}
      spellCheck={false}
      value={draft?.text ?? value}
      onChange={(event) => setDraft({ text: event.target.value })}
      onBlur={(event) => commit(event.currentTarget)}
      onKeyDown={(event) => {
        if (event.key === "Escape") setDraft(undefined);
        if (event.key !== "Enter") return;
        // The key would go on to press a button of any dialog that this opens.
        event.preventDefault();
        commit(event.currentTarget);
      }}
      {...rest}
    />
  );
}

export function NumberField({ value, onCommit, unit, ...rest }: CommitProps<number> & { unit?: string }) {
  return (
    <span className="number-field">
      <TextField type="number" required value={String(value)} onCommit={(text) => onCommit(Number(text))} {...rest} />
      {unit && <span className="muted">{unit}</span>}
    </span>
  );
}
