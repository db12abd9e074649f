import { Check, Copy, type LucideIcon } from "lucide-react";
import { type ComponentProps, useState } from "react";
import { attempt } from "../lib/toasts.ts";
import { useExclusive } from "../lib/use-exclusive.ts";

const COPIED_MS = 1500;

interface ButtonProps extends ComponentProps<"button"> {
  variant?: "default" | "primary" | "quiet" | "danger";
  size?: "normal" | "small";
  /** A button with an icon alone needs an `aria-label`. */
  icon?: LucideIcon;
}

export function Button({ variant = "default", size, icon: Icon, className = "", children, ...rest }: ButtonProps) {
  const act = useExclusive(rest.onClick);
  // The second click of a double click may land on a button that the first has only just brought up.
  const commits = variant === "primary" || variant === "danger" || rest.type === "submit";
  return (
    <button
      type="button"
      className={`button ${className}`}
      data-variant={variant}
      data-size={size}
      {...rest}
      onClick={(event) => (commits && event.detail > 1 ? event.preventDefault() : act(event))}
    >
      {Icon && <Icon aria-hidden />}
      {children}
    </button>
  );
}

/** Without children it is an icon, named by `label`. */
export function CopyButton({
  text,
  label = "Copy",
  children,
  ...rest
}: ButtonProps & { text: string; label?: string }) {
  const [copied, setCopied] = useState(false);
  async function copy() {
    await navigator.clipboard.writeText(text);
    setCopied(true);
    setTimeout(setCopied, COPIED_MS, false);
  }
  return (
    <Button
      variant={children ? "default" : "quiet"}
      size="small"
      icon={copied ? Check : Copy}
      aria-label={children ? undefined : label}
      title={label}
      onClick={() => attempt(copy())}
      {...rest}
    >
      {children}
    </Button>
  );
}
