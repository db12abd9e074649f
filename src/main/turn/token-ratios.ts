import { ratioFor, type Sample, type TokenRatio, UNCALIBRATED, withSample } from "../accounting/token-ratio.ts";
import type { Db } from "../store/database.ts";
import { Documents } from "../store/documents.ts";

/** How each model's tokens compare with ours, as its usage has shown. */
export class TokenRatios {
  readonly #seen: Documents<TokenRatio>;

  constructor(db: Db) {
    this.#seen = new Documents(db, "token-ratios");
  }

  /** The ratio for one call, which has a sample if its usage was reported. */
  of(model: string, sample?: Sample): number {
    const known = this.#seen.get(model) ?? UNCALIBRATED;
    if (!sample?.ours) return ratioFor(known);
    const seen = withSample(known, sample);
    try {
      if (seen !== known) this.#seen.set(model, seen);
    } catch {
      // A store that cannot be written must not cost the call its record.
    }
    return ratioFor(seen, sample.theirs / sample.ours);
  }

  erase(): void {
    this.#seen.clear();
  }
}
