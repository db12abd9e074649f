/** Reads a pattern from left to right. Each token must start with `^`. */
export class Scanner {
  #rest: string;

  constructor(source: string) {
    this.#rest = source;
  }

  peek(token: RegExp): boolean {
    return token.test(this.#rest);
  }

  take(token: RegExp): RegExpExecArray | null {
    const found = token.exec(this.#rest);
    if (found) this.#rest = this.#rest.slice(found[0].length);
    return found;
  }
}
