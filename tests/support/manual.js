import { globSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";

const ROOT = join(import.meta.dirname, "../..");
const FENCED = /^( *)```(\w*)\n([\s\S]*?)\n\1```$/gm;
/** Code within a sentence that is more than a name: a setting with its value, or a command with a flag's value. */
const WORKED = /^"\w+": |^pith .* --\S+ [a-z.]/;

export const PAGES = ["README.md", ...globSync("docs/*.md", { cwd: ROOT }).sort()].map((path) => {
  const text = readFileSync(join(ROOT, path), "utf8");
  const inline = [...text.replace(FENCED, "").matchAll(/`([^`]+)`/g)].map(([, code]) => code.replace(/\s+/g, " "));
  const blocks = [...text.matchAll(FENCED)].flatMap(([, , language, code]) =>
    language === "sh" ? commandsIn(code) : code,
  );
  return { name: basename(path, ".md"), inline, examples: [...blocks, ...inline.filter((code) => WORKED.test(code))] };
});

function commandsIn(script) {
  const lines = script.replace(/\\\n\s*/g, "").split("\n");
  return lines.map((line) => line.replace(/(?:^|\s+)# .*/, "").trim()).filter(Boolean);
}

/** The one example of a page that holds `fragment`, or is just that. */
export function exampleOf(page, fragment) {
  const { examples } = PAGES.find(({ name }) => name === page);
  const found = examples.includes(fragment) ? [fragment] : examples.filter((code) => code.includes(fragment));
  if (found.length !== 1) throw new Error(`${page} has ${found.length} examples with ${fragment}`);
  return found[0];
}
