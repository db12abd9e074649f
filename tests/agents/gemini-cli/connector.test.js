import { expect, test } from "vitest";
import { PROXY } from "../homes.js";
import { connected } from "../scratch-home.js";

test("a key in the home folder's .env is not hidden behind a new file", () => {
  const { files } = connected("gemini-cli", { ".env": "GEMINI_API_KEY=key\n" });
  expect(files[".gemini/.env"]).toBeUndefined();
  expect(files[".env"]).toContain("GOOGLE_GEMINI_BASE_URL=");
});

test("a Google login is kept, and reported as going past Pith", () => {
  const settings = '{"security":{"auth":{"selectedType":"oauth-personal"}}}';
  const { files, problems } = connected("gemini-cli", { ".gemini/settings.json": settings });
  expect(JSON.parse(files[".gemini/settings.json"]).security.auth.selectedType).toBe("oauth-personal");
  expect(problems).toEqual([expect.stringContaining("goes past Pith")]);
});

test("a variable that outranks its files is reported", () => {
  const { problems } = connected("gemini-cli", {}, { GOOGLE_GEMINI_BASE_URL: PROXY });
  expect(problems).toEqual([expect.stringContaining("GOOGLE_GEMINI_BASE_URL is set")]);
});
