import { ApiError } from "../../shared/api/errors.ts";

export const needsToken = (error: unknown): boolean => error instanceof ApiError && error.status === 401;

export function messageOf(error: unknown): string {
  if (needsToken(error)) {
    return "This needs the dashboard link that carries the token. Open the link that “pith serve” printed when it started, or use the desktop app.";
  }
  return error instanceof Error ? error.message : String(error);
}
