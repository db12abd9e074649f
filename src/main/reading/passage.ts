/** One program of a command line, with runners such as `npx` and `uv run` and leading variables removed. */
export interface Command {
  /** The base name, such as `git` or `vitest`. */
  program: string;
  /** Options before the subcommand of git or a package manager are left out: `git -C x diff` has `["diff"]`. */
  args: string[];
  /** As it was typed: whole, and then from each runner on, down to the program with its path. */
  typed: string[];
  heredoc?: string;
  /** It takes its input as arguments, through `xargs`. */
  viaXargs?: boolean;
  /** The programs that its output passed through on the way to the agent, such as `tail` or `grep`. */
  pipedTo: Command[];
}

/**
 * - `prose`: what a person or a model wrote.
 * - `file`: the contents of a file, or output that may hold some. Edits quote it, so its lines are never altered.
 * - `diff`: output that holds a patch.
 * - `search`, `listing`: hits and names of files.
 * - `shell`: any other output of known commands.
 * - `other`: a result of any other tool, MCP tools included.
 */
export type PassageKind = "prose" | "file" | "diff" | "search" | "listing" | "shell" | "other";

/** The part of an item that steps work on: its text without the client's wrapper. */
export interface Passage {
  text: string;
  kind: PassageKind;
  /** The command line as the agent wrote it. */
  commandLine?: string;
  /** The commands in it that print, in order; `cd` and its kind are left out. Empty when unknown. */
  commands: Command[];
  /** The file read or the folder searched. */
  path?: string;
  /** Who put a number before each line of a file: the client's read tool, or `nl` and its kind. */
  numberedBy?: "client" | "command";
  /** How many parts of files the call asked for, as against whole files. */
  ranges?: number;
  /** Known from an error flag or an exit status; undefined when the client reports neither. */
  failed?: boolean;
  /** The call only reads or searches, so the agent may be told to repeat it. */
  repeatable?: boolean;
}

/** A string is wrapper text, such as an exit status or a reminder, and is sent as it is. */
export type Part = string | Passage;
