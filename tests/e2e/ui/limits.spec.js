import { askChatGpt, askClaude, chatGptWindow, claudeWindow, DAY, HOUR, setLimit, spend } from "../../support/quota.js";
import { expect, expectAccessible, test } from "./harness.js";

const gauges = (page) => page.getByRole("list", { name: "Limits" }).getByRole("listitem");

test("Live shows each window as replies tell of it, and not as used after its reset", async ({ page, pith, open }) => {
  await spend(pith, 3);
  await open("/");
  await expect(page.getByRole("region", { name: "Spent and saved" })).toBeVisible();
  await expect(page.getByRole("list", { name: "Limits" })).toHaveCount(0);

  const now = Date.now();
  await askClaude(pith, { ...claudeWindow("5h", 0.82, now + HOUR), ...claudeWindow("7d", 1, now + 3 * DAY) }, 429);
  await askChatGpt(pith, chatGptWindow("primary", 300, 64, now - 1000));
  await expect(gauges(page)).toHaveText([
    /^ChatGPT 5-hour window has reset/,
    /^Claude 5-hour window 82% usedResets .*\d\d:\d\d · seen just now$/,
    /^Claude weekly window 100% usedResets \w+ \d+, \d\d:\d\d/,
  ]);
  await expectAccessible(page);
});

test("a window's age and forecast move on without any request", async ({ page, pith, open }) => {
  await askClaude(pith, claudeWindow("5h", 0.6, Date.now() + 3 * HOUR));
  await page.clock.install();
  await open("/");
  await expect(gauges(page)).toContainText("seen just now");
  await page.route("**/api/quota", async (route) => {
    const { windows } = await pith.client.call("getQuota");
    await route.fulfill({ json: { windows: [{ ...windows[0], reachesLimitAt: Date.now() + HOUR }] } });
  });
  await page.clock.fastForward("07:30");
  await expect(gauges(page)).toContainText(/seen 7 min agoAt this pace it runs out around .*\d\d:\d\d$/);
});

test("the daily limit says what it cannot count", async ({ page, pith, open }) => {
  await setLimit(pith, { usd: 10 });
  await spend(pith, 3, undefined, { model: "house-model" });
  await open("/");
  await expect(gauges(page)).toContainText("1 request with no known price is not counted");
});

test("the daily limit is set in Settings, shown on Live, and lifted again", async ({
  page,
  pith,
  open,
  allowConsoleError,
}) => {
  const limit = () => pith.client.call("getDailyLimit");
  const onOff = page.getByRole("switch", { name: "Limit what API keys spend in a day" });
  const sum = page.getByRole("spinbutton", { name: "Daily limit" });
  await spend(pith, 24);
  await open("/settings");
  await expect(page.getByText("Today so far: $24.00.")).toBeVisible();
  await onOff.click();
  await page.getByRole("switch", { name: "Refuse requests past the limit" }).click();
  await expect.poll(limit).toMatchObject({ usd: 40, refuse: true, reached: false });

  allowConsoleError(/400/);
  await sum.fill("0");
  await sum.press("Enter");
  await expect(page.getByText("Daily limit: must be at least 0.01.")).toBeVisible();
  await sum.fill("12.5");
  await sum.press("Enter");
  await expect.poll(limit).toMatchObject({ usd: 12.5, reached: true });
  expect((await spend(pith, 3)).status).toBe(402);

  await open("/");
  await expect(gauges(page)).toContainText(/\$24.00 of \$12.50Reached.*refused until midnight/);
  await expectAccessible(page);
  await gauges(page).getByRole("link", { name: "Change" }).click();
  await onOff.click();
  await expect(sum).toBeHidden();
  expect((await spend(pith, 3)).status).toBe(200);
});
