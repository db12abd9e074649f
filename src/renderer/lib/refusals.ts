import { capitalize, uniq, words } from "es-toolkit";
import { ApiError, type FieldError } from "../../shared/api/errors.ts";
import { messageOf } from "./errors.ts";
import { formatCount } from "./format.ts";

type Control = HTMLInputElement | HTMLFieldSetElement;

/** A control's `name` is its field in the API, the start of that or its end: `models.1`, or `input` in `prices.2`. */
function controlFor(field: string, scope?: ParentNode): Control | undefined {
  const saving = scope ? null : document.querySelector<Control>("[data-saving]");
  const named = [...(scope ?? document).querySelectorAll<Control>(":is(input, select, textarea, fieldset)[name]")];
  return (
    saving ??
    named.find(({ name }) => name === field) ??
    named.find(({ name }) => field.startsWith(`${name}.`) || field.endsWith(`.${name}`))
  );
}

function mark(control: Control): void {
  control.setAttribute("aria-invalid", "true");
  control.addEventListener("input", () => control.removeAttribute("aria-invalid"), { once: true });
}

/** Marks the control. A field that has none on screen is named in words. */
function sentenceOf({ field, message }: FieldError, control?: Control): string {
  if (control) mark(control);
  const label =
    control?.getAttribute("aria-label") ??
    control?.closest("label")?.firstElementChild?.textContent ??
    capitalize(words(field.split(".").findLast((key) => !/^\d+$/.test(key)) ?? "").join(" "));
  return `${label && `${label}: `}${message}.`;
}

/** Says why the gateway refused a change, by the labels on screen, and marks the controls at fault. */
export function explain(error: unknown, form?: HTMLFormElement): string {
  if (!(error instanceof ApiError && error.details?.length)) return messageOf(error);
  return uniq(error.details.map((detail) => sentenceOf(detail, controlFor(detail.field, form)))).join(" ");
}

/** The same for what an input's own limits refuse. Undefined if they refuse nothing. */
export function explainInput(input: HTMLInputElement): string | undefined {
  const { type, validity, min, max } = input;
  if (validity.valid) return undefined;
  const causes: [boolean, string][] = [
    [validity.badInput, "must be a number"],
    [validity.valueMissing, "must not be empty"],
    [validity.rangeUnderflow, `must be at least ${formatCount(Number(min))}`],
    [validity.rangeOverflow, `must be at most ${formatCount(Number(max))}`],
    [validity.stepMismatch, "must be a whole number"],
    [type === "url", "must be an http or https URL"],
  ];
  const [, message = "is not in the form asked for"] = causes.find(([applies]) => applies) ?? [];
  return sentenceOf({ field: input.name, message }, input);
}
