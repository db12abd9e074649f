import { extname } from "node:path";
import { isPlainObject } from "es-toolkit";
import get from "es-toolkit/compat/get";
import set from "es-toolkit/compat/set";
import { AgentError } from "../agent-error.ts";
import { dotenv } from "./dotenv.ts";
import type { Format, KeyPath } from "./format.ts";
import { json } from "./json.ts";
import { toml } from "./toml.ts";
import { yaml } from "./yaml.ts";

/** A script of Pith's own is one key. */
const script: Format = {
  parse: (text) => (text ? { script: text } : {}),
  set: (_text, _path, value) => String(value),
  remove: () => "",
};

// ".env" has no extension.
const FORMATS: Record<string, Format> = { ".toml": toml, ".yml": yaml, ".js": script, "": dotenv };
const BOM = "\uFEFF";

/** A settings file's text, edited in memory. Each edit is read back, and refused unless it changed its key alone. */
export class ConfigDocument {
  readonly file: string;
  readonly #format: Format;
  readonly #bom: string;
  #body: string;
  #data: object;

  constructor(file: string, text = "") {
    this.file = file;
    this.#format = FORMATS[extname(file)] ?? json;
    this.#bom = text.startsWith(BOM) ? BOM : "";
    this.#body = text.slice(this.#bom.length);
    try {
      const data = this.#format.parse(this.#body);
      if (typeof data !== "object" || !data || Array.isArray(data)) throw new Error("it holds no keys and values");
      this.#data = data;
    } catch (error) {
      throw new AgentError(
        `${file} does not parse (${(error as Error).message}), so it was left alone.`,
        "Correct the file and try again.",
      );
    }
  }

  get text(): string {
    return this.#bom + this.#body;
  }

  get(path: KeyPath): unknown {
    return path.length ? get(this.#data, path) : this.#data;
  }

  set(path: KeyPath, value: unknown): void {
    this.#accept(path, this.#format.set(this.#body, path, value), (data) => set(data, path, value));
  }

  remove(path: KeyPath): void {
    this.#accept(path, this.#format.remove(this.#body, path));
  }

  #accept(path: KeyPath, body: string, expect?: (data: object) => object): void {
    try {
      const data = this.#format.parse(body) as object;
      if (expect && !sameData(data, expect(structuredClone(this.#data)))) throw new Error("Other keys changed.");
      this.#body = body;
      this.#data = data;
    } catch {
      throw new AgentError(
        `${path.join(".")} cannot be edited safely in the way that ${this.file} is written, so the file was left alone.`,
        "Edit that key by hand, or use `pith run`.",
      );
    }
  }
}

/** Parsers differ in the prototypes of what they return, and keep keys in no common order. */
export function sameData(one: unknown, other: unknown): boolean {
  const sorted = (_key: string, value: unknown) =>
    isPlainObject(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value;
  return JSON.stringify(one, sorted) === JSON.stringify(other, sorted);
}
