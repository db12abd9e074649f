import { counted } from "../../../../markers.ts";
import { JSON_STRING, mapJson, minified } from "../../../lite/json.ts";
import { type Line, lineOf, type Parser } from "../line.ts";

/** GitHub's links to other endpoints. An object's own `url` and `html_url` are not among them. */
const API_LINK = /^"\w+_url":"https:\/\/(?:api\.github\.com|avatars\.githubusercontent\.com)\//;
/** Either a member with a string value and its comma, or any other string, so that no match starts inside one. */
const MEMBER_OR_STRING = new RegExp(`${JSON_STRING.source}(?::${JSON_STRING.source},?)?`, "g");
const FEWEST_LINKS = 4;

function rewriteJson(lines: Line[], rewrite: (json: string) => string): Line[] {
  const whole = lines.map(({ text }) => text).join("\n");
  const rewritten = mapJson(whole, rewrite);
  return rewritten === whole.trim() || rewritten === whole ? lines : rewritten.split("\n").map(lineOf);
}

export const compactJson: Parser = (lines) => rewriteJson(lines, minified);

/** Works on the text, so that every other value stays as it was written. */
export const dropApiLinks: Parser = (lines, leaveOut) => {
  if (!leaveOut) return lines;
  let count = 0;
  const dropLink = (member: string) => {
    if (!member.endsWith(",") || !API_LINK.test(member)) return member;
    count++;
    return "";
  };
  const shorter = rewriteJson(lines, (json) => minified(json).replace(MEMBER_OR_STRING, dropLink));
  if (count < FEWEST_LINKS) return lines;
  return [lineOf(leaveOut(`${counted(count, "*_url link")} to other API endpoints`)), ...shorter];
};
