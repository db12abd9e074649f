import { randomUUID } from "node:crypto";
import { uniqBy } from "es-toolkit";
import type { Assignment } from "../../shared/combo.ts";
import type { Db } from "../store/database.ts";
import { Documents } from "../store/documents.ts";

export interface RoutingName {
  id: string;
  name: string;
}

/** Which compression combo each routing combo runs. An entry may name a routing combo that does not exist yet. */
export class Assignments {
  readonly #routingCombos: () => readonly RoutingName[];
  readonly #documents: Documents<Assignment>;

  constructor(db: Db, routingCombos: () => readonly RoutingName[]) {
    this.#routingCombos = routingCombos;
    this.#documents = new Documents(db, "combo-assignments");
  }

  of(compressionComboId: string): Assignment[] {
    return this.#documents.all().filter((assignment) => assignment.compressionComboId === compressionComboId);
  }

  to({ id, name }: RoutingName): Assignment | undefined {
    return this.#documents.get(id) ?? this.#documents.get(name);
  }

  resolve(reference: string): RoutingName {
    const known = this.#routingCombos().find(({ id, name }) => id === reference || name === reference);
    return known ?? { id: reference, name: reference };
  }

  replace(compressionComboId: string, references: readonly string[]): void {
    for (const { routingComboId } of this.of(compressionComboId)) this.#documents.delete(routingComboId);
    const createdAt = new Date().toISOString();
    for (const routingComboId of uniqBy(references, (reference) => this.resolve(reference).id)) {
      this.release(this.resolve(routingComboId));
      this.#documents.set(routingComboId, { id: randomUUID(), compressionComboId, routingComboId, createdAt });
    }
  }

  release({ id, name }: RoutingName): void {
    for (const reference of [id, name]) this.#documents.delete(reference);
  }

  /** Ties an assignment to the routing combo's id, so that it survives a change of name. */
  pin(routingCombo: RoutingName): void {
    const assignment = this.to(routingCombo);
    if (!assignment) return;
    this.release(routingCombo);
    this.#documents.set(routingCombo.id, { ...assignment, routingComboId: routingCombo.id });
  }
}
