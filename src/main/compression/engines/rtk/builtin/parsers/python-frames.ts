import { type Finder, type Finding, isMatchable, type Line } from "../line.ts";

const FRAME = /^ {2}File "([^"]+)", line \d+, in /;
const UNDERLINE = /^ +[~^]+$/;
const LIBRARY = /^<frozen |[\\/](?:site-packages|dist-packages|lib[\\/]python[\d.]+|Lib)[\\/]/;

interface Frame {
  lines: Line[];
  inLibrary: boolean;
}

/** A frame has its line of source, if that is on disk, and then an underline. */
function belongsTo(frame: Frame | undefined, { body }: Line): boolean {
  if (!frame || !body.startsWith("    ")) return false;
  return frame.lines.length === 1 ? !frame.lines[0]?.body.includes('"<') : UNDERLINE.test(body);
}

function tracebacksOf(lines: Line[]): Frame[][] {
  const tracebacks: Frame[][] = [];
  let frames: Frame[] = [];
  for (const line of lines) {
    const path = isMatchable(line.body) ? FRAME.exec(line.body)?.[1] : undefined;
    if (path) {
      if (!frames.length) tracebacks.push(frames);
      frames.push({ lines: [line], inLibrary: LIBRARY.test(path) });
    } else if (belongsTo(frames.at(-1), line)) frames.at(-1)?.lines.push(line);
    else if (frames.length) frames = [];
  }
  return tracebacks;
}

/** Finds the frames deep inside libraries. The project's own stay, with what each called and the last two. */
export const findPythonFrames: Finder = (lines) => {
  const findings: Finding[] = [];
  for (const frames of tracebacksOf(lines)) {
    // With no frame of the project's, it is the library that is being worked on.
    if (frames.every(({ inLibrary }) => inLibrary)) continue;
    for (const [at, frame] of frames.slice(0, -2).entries()) {
      if (!frame.inLibrary || frames[at - 1]?.inLibrary === false) continue;
      findings.push({ what: "library frames", lines: frame.lines });
    }
  }
  return findings;
};
