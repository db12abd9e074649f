import type { Command } from "./passage.ts";
import { type Simple, splitPipelines } from "./shell-syntax.ts";

const words = (list: string) => new Set(list.split(" "));

const KEYWORDS = words("do then else elif if while until ! { } done fi esac");
const SILENT = words("cd pushd popd export unset set source . true false : sleep wait mkdir for case [ [[ test exit");
const SHELLS = words("sh bash zsh dash ksh fish pwsh powershell cmd");
const PRINT_ONLY = words("cat echo printf");
const PACKAGE_MANAGERS = words("npm pnpm yarn bun");
/** Tools that pnpm, yarn and bun start by their bare name. */
const PACKAGE_BINARIES = words("vitest jest mocha tsc eslint biome prettier playwright turbo nx next vite prisma");
const MAX_NESTING = 4;
const MAX_SPELLINGS = 6;

/** Words that start another program, with those of their options that take a value. */
const RUNNERS = new Map(
  Object.entries({
    env: "-u -C --unset --chdir",
    sudo: "-u -g",
    time: "-f -o",
    nice: "-n",
    nohup: "",
    command: "",
    exec: "",
    stdbuf: "",
    timeout: "-s -k --signal --kill-after",
    xargs: "-n -I -P -L -d",
    npx: "-p --package -w --workspace",
    pnpx: "",
    bunx: "-p --package",
    uvx: "--from --with --python -p",
    "npm exec": "-p --package -w --workspace",
    "pnpm exec": "",
    "pnpm dlx": "",
    "yarn exec": "",
    "yarn dlx": "",
    "bun x": "",
    "uv run": "--with --python -p --project --directory --extra --group --package --env-file",
    "poetry run": "",
    "pipenv run": "",
    "pdm run": "",
    "bundle exec": "",
    "mise exec": "",
    "mise x": "",
  }).map(([runner, valued]) => [runner, words(valued)]),
);

/** Options that may stand before a subcommand and take a value. */
const GLOBAL_OPTIONS = new Map([
  ["git", words("-C -c --git-dir --work-tree")],
  ...[...PACKAGE_MANAGERS].map((name) => [name, words("--filter -F -C --dir --cwd --prefix --workspace")] as const),
]);

export interface CommandLine {
  commands: Command[];
  /** Output goes to a file, or something runs that is not among the commands: a sourced script, a substitution. */
  hidesEffects: boolean;
}

/** The commands of a line that print. */
export function parseCommandLine(line: string, depth = 0): CommandLine {
  const parsed: CommandLine = { commands: [], hidesEffects: false };
  for (const pipeline of splitPipelines(line)) {
    const [first, ...pipedTo] = pipeline.flatMap((simple) => commandOf(simple) ?? []);
    const redirected = pipeline.at(-1)?.redirected ?? false;
    const substitutes = pipeline.some((simple) => simple.words.some((word) => /\$\(|`/.test(word)));
    parsed.hidesEffects ||= redirected || substitutes || first?.program === "source" || first?.program === ".";
    if (!first || SILENT.has(first.program) || (redirected && PRINT_ONLY.has(first.program))) continue;
    const script = depth < MAX_NESTING ? scriptOf(first) : undefined;
    const inner =
      script === undefined ? { commands: [first], hidesEffects: false } : parseCommandLine(script, depth + 1);
    parsed.hidesEffects ||= inner.hidesEffects;
    for (const command of inner.commands) {
      parsed.commands.push({
        ...command,
        pipedTo: command.pipedTo.length ? [...command.pipedTo, ...pipedTo] : pipedTo,
      });
    }
  }
  return parsed;
}

function scriptOf({ program, args, heredoc }: Command): string | undefined {
  if (!SHELLS.has(program)) return undefined;
  const flag = args.findIndex((arg) => /^(?:-[a-z]{0,3}c|-Command|\/c)$/.test(arg));
  return flag < 0 ? heredoc : args[flag + 1];
}

const baseName = (word: string) =>
  word
    .slice(Math.max(word.lastIndexOf("/"), word.lastIndexOf("\\")) + 1)
    .replace(/\.(?:exe|cmd)$|@[\w.^~-]{1,20}$/, "");

function skipOptions(all: string[], from: number, valued: Set<string>): number {
  let at = from;
  while (all[at]?.startsWith("-")) at += valued.has(all[at] ?? "") ? 2 : 1;
  return at;
}

function commandOf({ words: all, typed, heredoc }: Simple): Command | undefined {
  const starts: number[] = [];
  for (let at = 0; at < all.length; ) {
    const word = all[at++] ?? "";
    if (KEYWORDS.has(word)) continue;
    const isVariable = /^[A-Za-z_]\w*=/.test(word);
    if (!isVariable || !starts.length) starts.push(at - 1);
    if (isVariable) continue;
    const program = baseName(word);
    const globals = GLOBAL_OPTIONS.get(program);
    const afterGlobals = globals ? skipOptions(all, at, globals) : at;
    if (afterGlobals < all.length) at = afterGlobals;
    if (program === "yarn" && all[at] === "workspace") at += 2;
    const inner = innerStart(program, all, at);
    if (inner === undefined || inner >= all.length) {
      return {
        program,
        args: all.slice(at),
        typed: starts.slice(-MAX_SPELLINGS).map((start) => typed.slice(start).join(" ")),
        pipedTo: [],
        ...(heredoc && { heredoc }),
        ...(all[0] === "xargs" && { viaXargs: true }),
      };
    }
    at = inner;
  }
  return undefined;
}

/** Where the command that a runner starts begins. */
function innerStart(program: string, all: string[], at: number): number | undefined {
  const next = all[at] ?? "";
  if (/^(?:python[\d.]*|py)$/.test(program) && next === "-m") return at + 1;
  if (PACKAGE_MANAGERS.has(program) && PACKAGE_BINARIES.has(next)) return at;
  if (program === "command" && /^-v$/i.test(next)) return undefined;
  const withSubcommand = RUNNERS.get(`${program} ${next}`);
  if (withSubcommand && program === "mise") return all.indexOf("--", at) + 1 || undefined;
  if (withSubcommand) return skipOptions(all, at + 1, withSubcommand);
  const valued = RUNNERS.get(program);
  return valued && skipOptions(all, at, valued) + (program === "timeout" ? 1 : 0);
}
