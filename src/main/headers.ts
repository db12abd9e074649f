/** With names in lower case, as Node gives them. */
export type Headers = Record<string, string | string[] | undefined>;

export const headerOf = (headers: Headers, name: string): string => String(headers[name] ?? "");
