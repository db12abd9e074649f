/** The words of one simple command, without its redirects. */
export interface Simple {
  words: string[];
  /** The same words with their quotes and backslashes. */
  typed: string[];
  /** Its standard output goes to a file. */
  redirected: boolean;
  /** The body of its here-document. */
  heredoc?: string;
}

const OPERATOR = /&&|\|\||\|&|;;|&>>?|\d?(?:<<<|<<-?|>>|[<>]&|>\||[<>])|[|&;\n()]/y;
const PLAIN = /[^\s|&;()<>'"`\\$]+/y;
const TO_FILE = /^(?:&|1?)>[>|]?$/;

/** Splits a command line into pipelines. It never fails: an unclosed quote runs to the end. */
export function splitPipelines(line: string): Simple[][] {
  let simple: Simple = { words: [], typed: [], redirected: false };
  let pipeline = [simple];
  const pipelines = [pipeline];
  let redirect: string | undefined;
  let heredocs: { owner: Simple; delimiter: string }[] = [];
  let at = 0;
  while (at < line.length) {
    if (line.startsWith("\\\n", at)) at += 2;
    else if (line[at] === "#") at = indexOrEnd(line, "\n", at);
    else if (line[at] !== "\n" && /\s/.test(line.charAt(at))) at++;
    else {
      const operator = matchAt(OPERATOR, line, at);
      if (!operator) {
        const { word, end } = readWord(line, at);
        if (!redirect) {
          simple.words.push(word);
          simple.typed.push(line.slice(at, end));
        } else if (/<<-?$/.test(redirect) && redirect !== "<<<") heredocs.push({ owner: simple, delimiter: word });
        else if (TO_FILE.test(redirect) && !word.startsWith("/dev/std")) simple.redirected = true;
        at = end;
        redirect = undefined;
        continue;
      }
      at += operator.length;
      redirect = /[<>]/.test(operator) ? operator : undefined;
      if (operator === "\n") {
        for (const { owner, delimiter } of heredocs) at = readHeredoc(line, at, delimiter, owner);
        heredocs = [];
      }
      if (redirect || (operator === "\n" && !simple.words.length)) continue;
      simple = { words: [], typed: [], redirected: false };
      if (operator === "|" || operator === "|&") pipeline.push(simple);
      else {
        pipeline = [simple];
        pipelines.push(pipeline);
      }
    }
  }
  return pipelines.map((stages) => stages.filter(({ words }) => words.length)).filter((stages) => stages.length);
}

function matchAt(pattern: RegExp, text: string, at: number): string | undefined {
  pattern.lastIndex = at;
  return pattern.exec(text)?.[0];
}

function indexOrEnd(text: string, sought: string, from: number): number {
  const found = text.indexOf(sought, from);
  return found < 0 ? text.length : found;
}

function readHeredoc(line: string, start: number, delimiter: string, owner: Simple): number {
  for (let at = start; at < line.length; ) {
    const end = indexOrEnd(line, "\n", at);
    if (line.slice(at, end).trim() === delimiter) {
      owner.heredoc = line.slice(start, at);
      return end + 1;
    }
    at = end + 1;
  }
  owner.heredoc = line.slice(start);
  return line.length;
}

function readWord(line: string, start: number): { word: string; end: number } {
  let word = "";
  let quoted = false;
  let at = start;
  while (at < line.length) {
    const char = line.charAt(at);
    let end = at + 1;
    if (char === '"') quoted = !quoted;
    else if (char === "\\") {
      const next = line.charAt(end++);
      if (next !== "\n") word += quoted && !'"$`\\'.includes(next) ? char + next : next;
    } else if (char === "'" && !quoted) {
      end = indexOrEnd(line, "'", end) + 1;
      word += line.slice(at + 1, end - 1);
    } else {
      if (char === "`") end = indexOrEnd(line, "`", end) + 1;
      else if (line.startsWith("$(", at)) end = substitutionEnd(line, end);
      else if (!quoted && char !== "$") {
        const plain = matchAt(PLAIN, line, at);
        if (!plain) break;
        end = at + plain.length;
      }
      word += line.slice(at, end);
    }
    at = end;
  }
  return { word, end: at };
}

function substitutionEnd(line: string, open: number): number {
  let depth = 0;
  for (let at = open; at < line.length; at++) {
    if (line[at] === "(") depth++;
    else if (line[at] === ")" && --depth === 0) return at + 1;
  }
  return line.length;
}
