import { parseCommandLine } from "./commands.ts";
import { showsGutter } from "./gutter.ts";
import type { Command, Passage, PassageKind } from "./passage.ts";

/** What a call says about its result. */
export type Origin = Omit<Passage, "text">;

const oneOf = (list: string) => new RegExp(`^(?:${list.replaceAll(" ", "|")})$`, "i");

const READERS = oneOf("cat bat batcat nl head tail sed g?awk tac less more cut pr jq yq zcat Get-Content gc type");
/** These print a file's lines too, but can write one as well. */
const PRINTS_LINES = oneOf(
  "sort uniq tr iconv (?:un)?expand bzcat xzcat zstdcat fold fmt column paste join comm rev strings envsubst sops e[dx] gofmt json\\.tool",
);
const PRINTS_FILE =
  /^(?:(?:perl|ruby) -[a-z]{0,3}[np]|unzip -p |g(?:un)?zip -d?cd? |tar (?:\S+ )?-?[a-z]{0,4}O|dd if=|cp \S+ \/dev\/stdout |curl (?:\S+ ){0,4}file:|aws s3 cp \S+ - |(?:\S+ ){1,3}-?cat )/;
const SEARCHERS = oneOf("[efz]?grep rg ag ack ugrep ast-grep Select-String findstr");
const LISTERS = oneOf("ls find fd fdfind tree eza exa dir Get-ChildItem");
const DIFFERS = oneOf("diff colordiff delta");
const INTERPRETERS = oneOf("python[\\d.]* node bun deno ruby perl php");
const REMOTE = oneOf("ssh docker podman kubectl oc adb wsl vagrant busybox");
const RUNS_ANYTHING = oneOf("(?:ba|z)?sh pwsh powershell curl wget");
const COUNTERS = oneOf("wc sha\\d+sum shasum md5sum");
const LABELS = oneOf("echo printf pwd");
const READS_IN_SCRIPT =
  /\bopen\(|read_?(?:file|text|bytes|lines|stream)|\b(?:File|IO)\.(?:bin)?read|\b(?:getsource|fileinput|linecache|Bun\.file|file_get_contents)/i;
/** PowerShell and the shells' own ways of reading a file, which no program's name gives away. */
const READS_IN_LINE =
  /\bGet-Content\b|[(=] ?(?:gc|cat|type) |::(?:ReadAll|ReadLines|OpenText)|\$\(< ?\S|\b(?:done|tee) ?< ?\S|\b(?:mapfile|readarray)\b/i;
const NUMBERS_LINES = /^(?:nl\b|cat (?:\S+ )*-[a-zA-Z]*[nb])/;
const PICKS_LINES =
  /^(?:(?:sed|g?awk|head|tail|select)\b|(?:perl|ruby) -[a-z]{0,3}n|(?:bat|git blame) .*(?:-[rL]|--line-range)|(?:Get-Content|gc) .*-(?:TotalCount|Head|Tail|First|Last))/i;
/** A script's range of lines, or the lines around a hit in a file that is piped to a search. */
const SLICES = /\[\d*(?:\.\.|:)\d+\]|\.slice\(\d|\| *(?:grep|rg) (?:\S+ )?-[a-z]{0,3}[ABC]/g;
const READS_IN_WORDS = /(?:^|\s)(?:cat|sed|head|tail|nl|grep|rg)\s/;
const NO_PATCH = /^(?:--(?:stat|shortstat|numstat|name-only|name-status|no-patch|quiet|check)\b|-s$)/;
const PATCH = /^(?:-p|-u|--patch|-U\d+|-L.*)$/;
/** The arguments with which a reader or a lister changes files or runs other programs. */
const EFFECTS: [program: RegExp, argument: RegExp][] = [
  [oneOf("sed yq g?awk"), /^(?:-[a-zA-Z]{0,4}i|--in-?place)/],
  [oneOf("find"), /^-(?:delete|exec|ok|fprint|fls)/],
  [oneOf("fd fdfind"), /^(?:-[a-zA-Z]{0,4}[xX]|--exec)/],
];
const HOLDS_PATCH = /^(?:(?:\p{Cc}\[\d*m)?diff --(?:git|cc) |\+\+\+ .*\r?\n@@ -\d)/mu;

/** From the kind whose text is guarded most to the one guarded least. */
const BY_CARE: PassageKind[] = ["file", "diff", "search", "shell", "listing"];

export const spell = ({ program, args }: Command): string => [program, ...args].join(" ");

/** Every way in which a user may name the command: `npx wrangler deploy` is also `wrangler deploy`. */
export const spellingsOf = (command: Command): string[] => [...new Set([...command.typed, spell(command)])];

const hasEffects = ({ program, args }: Command) =>
  EFFECTS.some(([names, argument]) => names.test(program) && args.some((arg) => argument.test(arg)));

function gitKind([subcommand, ...args]: string[]): PassageKind {
  const has = (pattern: RegExp) => args.some((arg) => pattern.test(arg));
  if (subcommand === "grep") return "search";
  if (subcommand === "ls-files" || subcommand === "ls-tree") return "listing";
  if (subcommand === "blame" || subcommand === "cat-file") return "file";
  if (subcommand === "show" && has(/^(?!-)[^:\s]*:./)) return "file";
  if (subcommand === "show" || subcommand === "diff") return has(NO_PATCH) && !has(PATCH) ? "shell" : "diff";
  const shows = subcommand === "log" || (subcommand === "stash" && /^(?:show|list)$/.test(args[0] ?? ""));
  return shows && has(PATCH) ? "diff" : "shell";
}

function ownKind(command: Command): PassageKind {
  const { program, args, heredoc = "" } = command;
  if (program === "git") return gitKind(args);
  if (program === "sed" && hasEffects(command)) return "shell";
  if (READERS.test(program) || PRINTS_LINES.test(program)) return "file";
  if (DIFFERS.test(program) || (program === "gh" && args[1] === "diff")) return "diff";
  if (SEARCHERS.test(program)) return args.includes("--files") ? "listing" : "search";
  const line = args.join(" ");
  if (LISTERS.test(program)) return /-exec|-x\b/.test(line) && READS_IN_WORDS.test(line) ? "file" : "listing";
  if (PRINTS_FILE.test(`${program} ${line} `)) return "file";
  if (INTERPRETERS.test(program) && READS_IN_SCRIPT.test(line + heredoc)) return "file";
  if ((REMOTE.test(program) && READS_IN_WORDS.test(line)) || line.includes("$(cat ")) {
    return program === "gh" ? "shell" : "file";
  }
  return /raw\.githubusercontent\.com|vnd\.github(?:\.v3)?\.raw/.test(line) ? "file" : "shell";
}

/** Whether a command's name tells what its output is like, and that is not the user's files. */
export const printsItsOwn = (name: string): boolean =>
  originOfCommand(name).kind === "shell" &&
  ![INTERPRETERS, REMOTE, LABELS, RUNS_ANYTHING].some((any) => any.test(name));

function kindOf(command: Command): PassageKind {
  let kind = ownKind(command);
  for (const stage of command.pipedTo) {
    const next = ownKind(stage);
    if (COUNTERS.test(stage.program)) kind = "shell";
    else if (stage.program === "base64") kind = "file";
    // A list of names is often handed to a reader through xargs.
    else if (stage.viaXargs && next !== "shell") kind = next;
  }
  return kind;
}

/** Whether a command prints its own output, and more than a label. */
export const isRun = (command: Command): boolean => !LABELS.test(command.program) && kindOf(command) === "shell";

const onlyLooks = (command: Command): boolean =>
  [command, ...command.pipedTo].every(
    (stage) =>
      (stage.program === "git"
        ? ownKind(stage) !== "shell"
        : [READERS, SEARCHERS, LISTERS].some((names) => names.test(stage.program))) && !hasEffects(stage),
  );

function pathOf({ program, args }: Command): string | undefined {
  const operands = args.filter((arg) => !arg.startsWith("-"));
  if (program === "git") return operands.at(-1)?.split(":")[1];
  if (LISTERS.test(program)) return operands[0];
  const needed = SEARCHERS.test(program) || /^(?:sed|g?awk|jq|yq)$/.test(program) ? 2 : 1;
  return operands.length >= needed && (READERS.test(program) || needed === 2) ? operands.at(-1) : undefined;
}

export function originOfCommand(commandLine: string): Origin {
  const { commands, hidesEffects } = parseCommandLine(commandLine);
  const withStage = (pattern: RegExp) =>
    commands.filter((command) =>
      [command, ...command.pipedTo].some((stage) => pattern.test(spell(stage).slice(0, 200))),
    );
  const printing = commands.filter((command) => !LABELS.test(command.program) || kindOf(command) !== "shell");
  const kinds = new Set(printing.map(kindOf));
  const [only] = printing;
  return {
    kind: READS_IN_LINE.test(commandLine) ? "file" : (BY_CARE.find((kind) => kinds.has(kind)) ?? "shell"),
    numberedBy: withStage(NUMBERS_LINES).length ? "command" : undefined,
    ranges: withStage(PICKS_LINES).length || commandLine.match(SLICES)?.length,
    commandLine,
    commands,
    path: only && printing.length === 1 ? pathOf(only) : undefined,
    repeatable: !hidesEffects && printing.length > 0 && printing.every(onlyLooks),
  };
}

/** Any tool may print a patch, so the text has the last word on that. */
export function passageOf(origin: Origin, text: string): Passage {
  const isPatch = origin.kind !== "file" && origin.kind !== "prose" && HOLDS_PATCH.test(text);
  // Some read tools number lines and some do not, and which is told by the gutter's form.
  const isNumbered = origin.kind === "file" && !origin.commandLine && showsGutter(text);
  return { ...origin, text, kind: isPatch ? "diff" : origin.kind, ...(isNumbered && { numberedBy: "client" }) };
}
