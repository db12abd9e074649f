import { randomUUID } from "node:crypto";
import { ApiError, invalidFields } from "../../shared/api/errors.ts";
import type { ComboFields, CompressionCombo } from "../../shared/combo.ts";
import { DEFAULT_PIPELINE } from "../../shared/settings/pipeline.ts";
import type { Db } from "../store/database.ts";
import { Documents } from "../store/documents.ts";
import { Assignments, type RoutingName } from "./assignments.ts";

type NewCombo = Partial<ComboFields> & { id?: string; name: string };

const DEFAULTS: Omit<ComboFields, "name"> = {
  description: "",
  pipeline: DEFAULT_PIPELINE,
  languagePacks: ["en"],
  outputMode: false,
  outputModeIntensity: "full",
  isDefault: false,
};

const SHIPPED: NewCombo[] = [
  {
    id: "default-caveman",
    name: "Standard Savings",
    description: "Filters command output, then condenses prose.",
    isDefault: true,
  },
  {
    id: "coding-agent-stack",
    name: "coding-agent-stack",
    description: "For tool-heavy agents: filters command output, and takes only filler from your messages.",
    pipeline: [
      { engine: "rtk", intensity: "standard" },
      { engine: "caveman", intensity: "lite" },
    ],
  },
];

/** The saved compression combos. Exactly one of them is the default. */
export class Combos {
  readonly assignments: Assignments;
  readonly #db: Db;
  readonly #documents: Documents<CompressionCombo>;

  constructor(db: Db, routingCombos: () => readonly RoutingName[]) {
    this.assignments = new Assignments(db, routingCombos);
    this.#db = db;
    this.#documents = new Documents(db, "compression-combos");
    // The default cannot be deleted, so only a new install is empty.
    if (!this.#documents.all().length) for (const combo of SHIPPED) this.create(combo);
  }

  all(): CompressionCombo[] {
    const combos = this.#documents.all();
    return combos.sort((a, b) => Number(b.isDefault) - Number(a.isDefault) || a.name.localeCompare(b.name, "en"));
  }

  get(id: string): CompressionCombo {
    const combo = this.#documents.get(id);
    if (!combo) throw new ApiError(404, `No compression combo has the id "${id}".`);
    return combo;
  }

  /** The compression combo assigned to a routing combo, by that combo's id or name. */
  assignedTo(routingCombo: RoutingName): CompressionCombo | undefined {
    const assignment = this.assignments.to(routingCombo);
    return assignment && this.get(assignment.compressionComboId);
  }

  create({ id = randomUUID(), name, ...fields }: NewCombo): CompressionCombo {
    if (this.#documents.get(id)) throw invalidFields([{ field: "id", message: `"${id}" is already taken` }]);
    const now = new Date().toISOString();
    return this.#save({ id, name, ...DEFAULTS, ...fields, createdAt: now, updatedAt: now });
  }

  update(id: string, fields: Partial<ComboFields>): CompressionCombo {
    const current = this.get(id);
    if (current.isDefault && fields.isDefault === false) {
      throw invalidFields([{ field: "isDefault", message: "make another combo the default instead" }]);
    }
    return this.#save({ ...current, ...fields, updatedAt: new Date().toISOString() });
  }

  delete(id: string): void {
    this.#documents.delete(id);
  }

  #save(combo: CompressionCombo): CompressionCombo {
    const others = this.#documents.all().filter(({ id }) => id !== combo.id);
    const namesake = others.find(({ name }) => name.toLowerCase() === combo.name.toLowerCase());
    if (namesake) throw invalidFields([{ field: "name", message: `a combo named "${namesake.name}" already exists` }]);
    const deposed = combo.isDefault && others.find(({ isDefault }) => isDefault);
    this.#db.transaction(() => {
      this.#documents.set(combo.id, combo);
      if (deposed) this.#documents.set(deposed.id, { ...deposed, isDefault: false });
    })();
    return combo;
  }
}
