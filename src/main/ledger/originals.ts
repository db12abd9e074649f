import type { Form, SentItem } from "../prompt/item.ts";
import type { Db } from "../store/database.ts";
import { ledgerOriginals } from "../store/ledger-originals.ts";
import type { Past } from "./ledger.ts";
import { derived, seal, unseal } from "./seal.ts";

/** 72 bits: no one can guess it without the conversation's text, and it costs a marker only a few tokens. */
export const recallIdOf = (link: string): string => derived("recall", link).slice(0, 12);

/** The text behind the markers. Each is sealed with its marker's id, which only the prompt holds. */
export class Originals {
  readonly #rows: ReturnType<typeof ledgerOriginals>;
  readonly #kept = new WeakSet<Form>();

  constructor(db: Db) {
    this.#rows = ledgerOriginals(db);
  }

  keep({ conversation, thread }: Past, items: readonly SentItem[]): void {
    for (const [index, { item, form }] of items.entries()) {
      if (!form?.omits || this.#kept.has(form)) continue;
      const id = recallIdOf(thread.links[index] ?? "");
      if (form.text.includes(id)) this.#rows.add(derived("original", id), conversation, () => seal(id, item.text));
      this.#kept.add(form);
    }
  }

  recall(id: string): string | undefined {
    const sealed = this.#rows.get(derived("original", id));
    return sealed && (unseal(id, sealed) as string);
  }
}
