// biome-ignore-all lint/suspicious/noTemplateCurlyInString: this is how Rust names a group in a replacement
import { expect, test } from "vitest";
import { compileRustPattern } from "../../../../../src/main/compression/engines/rtk/toml/rust-regex.ts";

/** The text with each match in angle brackets. */
const marked = (source, text) => compileRustPattern(source).replaceAll(text, "<$0>");

test.each([
  ["warn", "Warn warn", "Warn <warn>"],
  ["(?i)été", "ÉTÉ", "<ÉTÉ>"],
  ["(a(?i)b|c)d", "aBd Cd aBD", "<aBd> <Cd> aBD"],
  ["(?i:a)b(?i)c(?-i)d", "AbCd ABCd AbCD", "<AbCd> ABCd AbCD"],
  ["(?i)[^k]", "kK-", "kK<->"],
  ["(?x) a \\  b # note\n [ c d ] +", "a bcd c", "<a bcd> c"],
  ["(?U)a+|b+?", "aabb", "<a><a><bb>"],
  ["^a$", "a\na", "a\na"],
  ["(?m)^a$", "a\na\r\na", "<a>\na\r\n<a>"],
  ["a.b", "a\rb a\nb a🎉b", "<a\rb> a\nb <a🎉b>"],
  ["(?s)a.b", "a\nb", "<a\nb>"],
  ["(?m)\\Aa|a\\z", "a\na\na", "<a>\na\n<a>"],
  ["\\d+", "12 ٣٤", "<12> <٣٤>"],
  ["\\w+", "größe 名前", "<größe> <名前>"],
  ["(?-u)\\w+", "größe", "<gr>öß<e>"],
  ["\\s", "a\u00a0b", "a<\u00a0>b"],
  ["\\bcaf\\b", "café caf ✓caf", "café <caf> ✓<caf>"],
  ["\\bошибка\\b", "ошибка ошибками", "<ошибка> ошибками"],
  ["é\\B", "éa é", "<é>a é"],
  ["\\<a|b\\>", "ab ba éa", "<a><b> ba éa"],
  ["\\pL\\p{Greek}\\PL", "aβ1 ab1", "<aβ1> ab1"],
  ["\\p{sc=cyrillic}\\p{uppercase letter}", "дA дa", "<дA> дa"],
  ["\\x{1F600}\\x41\\u00e9", "😀Aé 😁Aé", "<😀Aé> 😁Aé"],
  ["[[:alpha:]]+[[:^digit:]]", "ab1 é", "<ab>1 é"],
  ["[a[x-z]]+", "axb[", "<ax>b["],
  ["[a-z&&[^aeiou]]+", "beat", "<b>ea<t>"],
  ["[0-9--4]+", "345", "<3>4<5>"],
  ["[a-c~~b-d]", "abcd", "<a>bc<d>"],
  ["[]a]+[^]]", "a]b", "<a]b>"],
  ["[-\\w.-]+", "a-b.c d", "<a-b.c> <d>"],
  ["\\-\\#\\/}]", "-#/}]", "<-#/}]>"],
  ["a*", "baac", "<>b<aa>c<>"],
  ["", "é🎉", "<>é<>🎉<>"],
  ["a{2}{2}", "aaaaa", "<aaaa>a"],
])("%s finds in %j what Rust finds", (source, text, expected) => {
  expect(marked(source, text)).toBe(expected);
});

test.each([
  ["$2 $key ${key}x ${1}x", "1 a ax ax"],
  ["[$1x][$9][$none]", "[][][]"],
  ["$$1 $& \\1 $", "$1 $& \\1 $"],
  ["$value", "1"],
])("the replacement %s gives %s", (replacement, expected) => {
  expect(compileRustPattern("(?P<key>\\w)=(?<value>\\d)").replaceAll("a=1", replacement)).toBe(expected);
});

test("counts a run of characters beyond a thousand", () => {
  const pattern = compileRustPattern("^.{2500,}$");
  expect([2499, 2500, 4000].map((length) => pattern.test("x".repeat(length)))).toEqual([false, true, true]);
});

test.each([
  ["a(?=b)", /look-ahead/],
  ["(?<!a)b", /look-behind/],
  ["(a)\\1", /back-references/],
  ["(a", /not closed/],
  ["a)", /closes no group/],
  ["[a", /not closed/],
  ["[z-a]", /backwards/],
  ["*a", /does not repeat/],
  ["a{x}", /does not repeat/],
  ["\\e", /not a known escape/],
  ["a\\", /lone backslash/],
  ["(?z)a", /flags/],
  ["\\p{Klingon}", /not a known Unicode property/],
  ["a{4000000000}", /repeat count/],
  ["((a{1000}){1000}){1000}", /repeat count/],
  ["(".repeat(300), /nested/],
  [`[a${"~~b".repeat(60)}]`, /too large/],
])("refuses a bad pattern and says why (%#)", (source, cause) => {
  expect(() => compileRustPattern(source)).toThrow(cause);
});
