import { randomUUID } from "node:crypto";
import { omit, uniqBy } from "es-toolkit";
import { ApiError, invalidFields } from "../../shared/api/errors.ts";
import {
  type ComboTarget,
  type GivenTarget,
  type ModelAt,
  modelAt,
  type RoutingCombo,
  type RoutingFields,
  splitModel,
} from "../../shared/routing-combo.ts";
import type { Db } from "../store/database.ts";
import { Documents } from "../store/documents.ts";
import { overrideIn, withOverride } from "./override.ts";

/** The saved routing combos. */
export class RoutingCombos {
  readonly #documents: Documents<RoutingCombo>;

  constructor(db: Db) {
    this.#documents = new Documents(db, "routing-combos");
  }

  all(): RoutingCombo[] {
    return this.#documents.all();
  }

  named(name: string): RoutingCombo | undefined {
    return this.all().find((combo) => combo.name === name);
  }

  get(idOrName: string): RoutingCombo {
    const combo = this.#documents.get(idOrName) ?? this.named(idOrName);
    if (!combo) throw new ApiError(404, `No routing combo has the id or name "${idOrName}".`);
    return combo;
  }

  create({ id, ...fields }: RoutingFields & { id?: string }): RoutingCombo {
    const { name = id } = fields;
    if (!name) throw invalidFields([{ field: "name", message: "is missing" }]);
    if (this.all().some((combo) => combo.id === id || combo.name === id)) {
      throw invalidFields([{ field: "id", message: `"${id}" is already taken` }]);
    }
    const createdAt = new Date().toISOString();
    const blank = { description: "", models: [], strategy: "priority", config: {}, isActive: true };
    return this.update({ id: id ?? randomUUID(), name, ...blank, createdAt, updatedAt: createdAt }, fields);
  }

  update(current: RoutingCombo, given: RoutingFields): RoutingCombo {
    const { models, config } = given;
    const combo = {
      ...current,
      ...omit(given, ["compressionOverride", "compressionMode"]),
      models: models?.map(targetOf) ?? current.models,
      config: withOverride(config ?? current.config, overrideIn(given)),
      updatedAt: new Date().toISOString(),
    };
    const others = this.all().filter(({ id }) => id !== combo.id);
    const namesake = others.find(
      ({ id, name }) => name.toLowerCase() === combo.name.toLowerCase() || id === combo.name,
    );
    if (namesake) throw invalidFields([{ field: "name", message: `a combo named "${combo.name}" already exists` }]);
    this.#documents.set(combo.id, combo);
    if (combo.name !== current.name) this.#followRename(current.name, combo.name);
    return combo;
  }

  delete(id: string): void {
    this.#documents.delete(id);
  }

  /** The names of the combos that have such a target. */
  using(matches: (target: ComboTarget) => boolean): string[] {
    return this.all().flatMap(({ name, models }) => (models.some(matches) ? name : []));
  }

  /** Every model of the combo in order, through the combos that it names, each of which counts once. */
  modelsOf(combo: RoutingCombo, seen = new Set<string>()): ModelAt[] {
    seen.add(combo.id);
    const models = combo.models.flatMap((target) => {
      if (target.kind === "model") return modelAt(target);
      const inner = this.named(target.comboName);
      return inner?.isActive && !seen.has(inner.id) ? this.modelsOf(inner, seen) : [];
    });
    return uniqBy(models, ({ providerId, model }) => `${providerId} ${model}`);
  }

  leadsTo(from: RoutingCombo, to: RoutingCombo): boolean {
    const seen = new Set<string>();
    this.modelsOf(from, seen);
    return seen.has(to.id);
  }

  #followRename(from: string, to: string): void {
    for (const combo of this.all().filter(({ models }) => models.some(refersTo(from)))) {
      const models = combo.models.map((target) => (refersTo(from)(target) ? { ...target, comboName: to } : target));
      this.#documents.set(combo.id, { ...combo, models });
    }
  }
}

export const refersTo = (name: string) => (target: ComboTarget) =>
  target.kind === "combo-ref" && target.comboName === name;

function targetOf(given: GivenTarget): ComboTarget {
  if (typeof given === "string") return targetOf({ model: given });
  const id = given.id ?? randomUUID();
  if (given.kind === "combo-ref") return { ...given, id };
  if (given.providerId === null) return { ...omit(given, ["provider"]), id, kind: "model" };
  const provider = given.providerId ?? given.provider;
  const model = !provider || given.model.startsWith(`${provider}/`) ? given.model : `${provider}/${given.model}`;
  return { ...omit(given, ["provider"]), id, kind: "model", model, providerId: splitModel(model).providerId };
}
