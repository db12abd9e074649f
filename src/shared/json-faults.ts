import { type ParseError, printParseErrorCode } from "jsonc-parser";

const CAUSES: Record<ReturnType<typeof printParseErrorCode>, string> = {
  InvalidSymbol: "a word lacks its double quotes",
  InvalidNumberFormat: "a number is miswritten",
  PropertyNameExpected: "a name in double quotes is missing",
  ValueExpected: "a value is missing",
  ColonExpected: "a colon is missing",
  CommaExpected: "a comma is missing",
  CloseBraceExpected: "a closing } is missing",
  CloseBracketExpected: "a closing ] is missing",
  EndOfFileExpected: "there is more after the end",
  InvalidCommentToken: "comments are not allowed",
  UnexpectedEndOfComment: "a comment is not closed",
  UnexpectedEndOfString: "a closing quote is missing",
  UnexpectedEndOfNumber: "a number is cut short",
  InvalidUnicode: "\\u needs four hex digits",
  InvalidEscapeCharacter: "a backslash must be doubled",
  InvalidCharacter: "a tab or control character stands inside quotes",
  "<unknown ParseErrorCode>": "it cannot be read",
};

export const lineAt = (text: string, offset: number): number => text.slice(0, offset).split("\n").length;

/** A syntax error in a person's words. It never quotes the text, which may hold secrets. */
export const jsonFault = (text: string, { error, offset }: ParseError): { cause: string; line: number } => ({
  cause: CAUSES[printParseErrorCode(error)],
  line: lineAt(text, offset),
});
