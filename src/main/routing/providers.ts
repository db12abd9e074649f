import { ApiError, invalidFields } from "../../shared/api/errors.ts";
import { openAiStyle, type Provider, type ProviderFields } from "../../shared/provider.ts";
import type { Environment } from "../environment.ts";
import { refuseOwnAddresses } from "../own-address.ts";
import { Documents } from "../store/documents.ts";
import { emptyJournal } from "../store/scrub.ts";

type Needs = Pick<Environment, "address" | "db" | "env" | "settings">;

/** The default upstreams and the providers that the user added. Only `keyOf` gives out a key. */
export class Providers {
  readonly #host: Needs;
  readonly #added: Documents<ProviderFields>;

  constructor(host: Needs) {
    this.#host = host;
    this.#added = new Documents(host.db, "providers");
  }

  all(): Provider[] {
    const { anthropicUrl, openaiUrl, geminiUrl } = this.#host.settings.gateway;
    const defaults = [
      { id: "anthropic", urls: { anthropic: anthropicUrl } },
      { id: "openai", urls: openAiStyle(openaiUrl) },
      { id: "gemini", urls: { gemini: geminiUrl } },
    ];
    return [
      ...defaults.map((upstream) => ({ ...upstream, builtIn: true, hasKey: false, keyEnv: null })),
      ...this.#added.all().map(({ id, urls, keyEnv }) => ({
        id,
        urls,
        builtIn: false,
        hasKey: Boolean(this.keyOf(id)),
        keyEnv: keyEnv ?? null,
      })),
    ];
  }

  find(id: string): Provider | undefined {
    return this.all().find((provider) => provider.id === id);
  }

  get(id: string): Provider {
    const provider = this.find(id);
    if (!provider) throw new ApiError(404, `No provider is named "${id}".`);
    return provider;
  }

  keyOf(id: string): string | undefined {
    const { key, keyEnv } = this.#added.get(id) ?? {};
    return (keyEnv ? this.#host.env[keyEnv]?.trim() : key) || undefined;
  }

  create(fields: ProviderFields): Provider {
    // `combo/name` selects a routing combo.
    if (fields.id === "combo" || this.find(fields.id)) {
      throw invalidFields([{ field: "id", message: `"${fields.id}" is already taken` }]);
    }
    return this.#save(fields);
  }

  update(id: string, fields: Partial<ProviderFields>): Provider {
    const replacesKey = fields.key !== undefined || fields.keyEnv !== undefined;
    return this.#save({ ...this.editable(id), ...(replacesKey && { key: null, keyEnv: null }), ...fields });
  }

  delete(id: string): void {
    this.#added.delete(id);
    emptyJournal(this.#host.db);
  }

  editable(id: string): ProviderFields {
    const saved = this.#added.get(this.get(id).id);
    if (!saved) throw new ApiError(400, `"${id}" is a default upstream. Its URL is in the gateway's settings.`);
    return saved;
  }

  #save(provider: ProviderFields): Provider {
    if (provider.key && provider.keyEnv) throw invalidFields([{ field: "keyEnv", message: "cannot be set with key" }]);
    refuseOwnAddresses(
      Object.entries(provider.urls).map(([dialect, url]) => [`urls.${dialect}`, url]),
      [this.#host.settings.gateway.port, this.#host.address.port],
    );
    this.#added.set(provider.id, provider);
    // The key that this one replaces must not stay on disk.
    emptyJournal(this.#host.db);
    return this.get(provider.id);
  }
}

/** Why nothing can be sent to the provider just now. */
export const missingKey = ({ keyEnv, hasKey }: Provider): string | undefined =>
  keyEnv && !hasKey ? `the variable ${keyEnv} is not set in Pith's environment` : undefined;
