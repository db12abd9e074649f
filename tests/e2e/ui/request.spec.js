import { recordWith } from "../../support/records.js";
import { expect, expectAccessible, test } from "./harness.js";
import { callWithOutput, colouredLog, requestRows, storeRecords } from "./traffic.js";

async function openNewest(page) {
  await requestRows(page).first().click();
  return page.getByRole("dialog");
}

test("a request shows before and after, the step, the plan and the provider's usage", async ({ page, pith, open }) => {
  await pith.send("/v1/messages", callWithOutput());
  await open();
  const sheet = await openNewest(page);
  const [before, after] = [0, 1].map((side) => sheet.locator(".diff pre").nth(side));
  await expect(before).toContainText("␛[32mcompiled module_0.o");
  await expect(after).toContainText("module_0.o");
  await expect(after).not.toContainText("␛");
  await expect(sheet.getByRole("article")).toContainText("Lite · Briefer tool results");
  await expect(sheet).toContainText("ModeBalancedChosen bythe default");
  await expect(sheet).toContainText("Uncached input1,000 · $0.0030Output5 · $0.000075");
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    await expectAccessible(page);
  }
});

test("one very long line is folded until it is asked for", async ({ page, pith, open }) => {
  const line = Array.from({ length: 600 }, (_, at) => `\u001b[32mpart_${at}\u001b[0m`).join(" ");
  await pith.send("/v1/messages", callWithOutput({ output: line }));
  await open();
  const diff = (await openNewest(page)).locator(".diff");
  await expect(diff).toContainText("part_0");
  await expect(diff).not.toContainText("part_599");
  await diff.getByRole("button", { name: "Show the rest of this change" }).click();
  await expect(diff).toContainText("part_599");
});

test("markup in a prompt or a model's name is shown as text", async ({ page, pith, open }) => {
  const markup = '<img src="x" onerror="alert(1)"><b>bold</b>';
  await pith.send("/v1/messages", callWithOutput({ model: markup, command: markup, output: colouredLog(markup) }));
  await open();
  const sheet = await openNewest(page);
  await expect(sheet.locator(".diff pre").first()).toContainText(markup);
  await expect(page.getByRole("main").locator("img, b")).toHaveCount(0);
});

test("one click lets a command's results pass whole", async ({ page, pith, open }) => {
  await pith.send("/v1/messages", callWithOutput());
  await open();
  await (await openNewest(page)).getByRole("button", { name: "Never shorten this command" }).click();
  await expect.poll(async () => (await pith.settings()).neverShorten.commands).toEqual(["./build.sh"]);
  const call = callWithOutput({ output: colouredLog("linked") });
  await pith.send("/v1/messages", call);
  expect(pith.provider.last.body).toEqual(call);
});

test("a request names its checkpoint, styles, skips and estimated price, and says that its text is gone", async ({
  page,
  pith,
  open,
}) => {
  const record = recordWith({
    checkpoint: { reason: "the cache had expired", costUsd: 0.25 },
    outputStyles: ["terse-prose"],
    skips: [{ step: "caveman", reason: "a protected item was lost" }],
    priceSource: "estimated",
    pricedAs: "claude-sonnet-4",
  });
  await storeRecords(pith, [record]);
  await open(`/live/${record.id}`);
  for (const text of [
    "the cache had expired",
    "$0.25",
    "terse-prose",
    "caveman: a protected item was lost",
    "estimated, priced as claude-sonnet-4",
    "Saved by RTK30.0%",
    "The text of this request is gone",
  ]) {
    await expect(page.getByRole("dialog")).toContainText(text);
  }
});
