// A reviewer with a phone works through more drafts than a page holds.

import assert from "node:assert/strict";

const { inChromium } = await import(process.env.BROWSER_MODULE);
const [link, password] = process.argv.slice(1);

await inChromium(async (page, inspect) => {
  const tap = (name, within = page) => within.getByRole("button", { name, exact: true }).first().tap();
  const see = (text) => page.getByText(text).first().waitFor();
  await page.goto(link);
  await page.getByLabel("Name").fill("client");
  await page.getByLabel("Password").fill(password);
  await tap("Sign in");
  await see("28 drafts wait in all.");
  await page.waitForLoadState();
  await inspect("review-pages-1-first");

  // The rest of this batch then belongs on the next page, and keeps its buttons here all the same.
  const batch = page.locator("#spread");
  await tap("Approve", batch);
  await see("27 drafts wait in all.");
  await tap("Approve these 2", batch);
  await see("25 drafts wait in all.");
  await tap("Approve all 12 on this page");
  await see("13 drafts wait in all.");
  await page.getByRole("link", { name: "More drafts" }).scrollIntoViewIfNeeded();
  await inspect("review-pages-2-decided");

  await page.getByRole("link", { name: "More drafts" }).tap();
  await see("Back to the earliest");
  await page.waitForLoadState();
  assert.equal(await page.locator("[data-post]").count(), 13);
  await inspect("review-pages-3-next");
}, { device: { viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true } });
