import { type ComponentProps, useId } from "react";

type Option<Value> = Value | { value: Value; label: string };

interface PickerProps<Value extends string> {
  /** The accessible name. */
  label: string;
  value: Value;
  options: readonly Option<Value>[];
  onChange(value: NoInfer<Value>): void;
  disabled?: boolean;
}

const labelled = <Value extends string>(option: Option<Value>) =>
  typeof option === "string" ? { value: option, label: option } : option;

interface SwitchProps extends Omit<ComponentProps<"button">, "onChange"> {
  /** The accessible name. */
  label: string;
  checked: boolean;
  onChange(checked: boolean): void;
}

export function Switch({ label, checked, onChange, ...rest }: SwitchProps) {
  return (
    <button
      type="button"
      role="switch"
      className="switch"
      aria-label={label}
      aria-checked={checked}
      onClick={() => onChange(!checked)}
      {...rest}
    />
  );
}

export function Select<Value extends string>({ label, options, onChange, ...rest }: PickerProps<Value>) {
  return (
    <select aria-label={label} onChange={(event) => onChange(event.target.value as Value)} {...rest}>
      {options.map(labelled).map((option) => (
        <option key={option.value} value={option.value}>
          {option.label}
        </option>
      ))}
    </select>
  );
}

export function Segmented<Value extends string>({ label, value, options, onChange, disabled }: PickerProps<Value>) {
  const name = useId();
  return (
    <div className="segmented" role="radiogroup" aria-label={label}>
      {options.map(labelled).map((option) => (
        <label key={option.value}>
          <input
            type="radio"
            className="covering"
            name={name}
            checked={option.value === value}
            disabled={disabled}
            onChange={() => onChange(option.value)}
          />
          {option.label}
        </label>
      ))}
    </div>
  );
}
