// A reviewer with a phone, signed out, opens an alert's link and decides on a week of drafts. Then an editor does the rest.

import assert from "node:assert/strict";

const { inChromium } = await import(process.env.BROWSER_MODULE);
const [link, password, key] = process.argv.slice(1);

async function call(name, args) {
  const answer = await fetch(new URL("/api/mcp/mcp", link), {
    method: "POST",
    headers: { Authorization: `Bearer ${key}`, "Content-Type": "application/json", Accept: "application/json, text/event-stream" },
    body: JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params: { name, arguments: args } }),
  });
  return JSON.parse((await answer.json()).result.content[0].text);
}

const phone = { viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true };

await inChromium(async (page, inspect) => {
  let taps = 0;
  let loads = 0;
  page.on("load", () => loads++);
  const tap = (name, within = page) => (taps++, within.getByRole("button", { name, exact: true }).tap());
  const see = (text) => page.getByText(text).first().waitFor();
  const draft = (at) => page.locator("[data-post]").nth(at);
  const type = async (text) => {
    await page.locator(":popover-open textarea:focus").waitFor();
    await page.keyboard.insertText(text);
  };
  const signIn = async (name) => {
    await page.getByLabel("Name").fill(name);
    await page.getByLabel("Password").fill(password);
    await tap("Sign in");
    await page.getByRole("heading", { name: "Review" }).waitFor();
    await page.waitForLoadState();
  };

  await page.goto(link);
  await signIn("client");
  assert.equal(page.url(), link);
  assert.equal(await page.locator(":target [data-post]").count(), 3);
  assert.equal(await page.locator("[data-post]").count(), 15);
  await inspect("phone-1-week");
  const loadsBefore = loads;
  await tap("Request changes", draft(7));
  await type("Name the price");
  await inspect("phone-2-note");
  await tap("Send back");
  await see("Sent back 1 post.");
  await inspect("phone-3-sent-back");
  await tap("Approve all 14 on this page");
  await see("Approved 14 posts.");
  await inspect("phone-4-decided");
  assert.ok(taps <= 6, `it took ${taps} taps`);
  assert.equal(loads, loadsBefore, "it left the page");

  const { drafts, changes_requested } = (await call("get_overview", {})).needs_attention;
  const [sentBack] = changes_requested.first;
  assert.deepEqual([drafts.count, changes_requested.count, sentBack.review.note], [0, 1, "Name the price"]);
  const { description, social_account_id } = await call("get_post", { post_id: sentBack.id });
  await call("update_post", { post_id: sentBack.id, description: description.replace(/^\w+/, "For 4 euros:") });
  const later = (days) => new Date(Date.now() + days * 864e5).toISOString();
  const extra = (description, scheduled_at) => call("schedule_post", { social_account_id, description, scheduled_at, draft: true, batch_id: "Extras" });
  await extra("Half price on everything");
  const { scheduleId: cake } = await extra("Cake on Sunday", later(8));
  await extra("Pie on Monday", later(9));

  await tap("Menu");
  assert.deepEqual((await page.locator("#sidebar .links a").allTextContents()).map((text) => text.trim()), ["Review", "Calendar", "Posts"]);
  await tap("Sign out");
  await page.getByRole("heading", { name: "Sign in" }).waitFor();
  await page.goto(link.replace(/#.*/, "#Day%201"));
  await signIn("operator");
  await see("may have been decided");
  assert.equal((await page.locator("ins").allTextContents()).join(""), "For 4 euros:");
  await inspect("phone-5-changed");

  // A change that arrives while the page is open is not brought in by another decision, and so is not approved unseen.
  await call("update_post", { post_id: cake, description: "Free cake on Sunday" });
  await tap("Reject", draft(0));
  await tap("Reject it");
  await see("Rejected 1 post.");
  await tap("Edit", draft(2));
  await page.locator(":popover-open textarea").fill("Apple pie on Monday");
  await inspect("phone-6-edit");
  await tap("Save");
  await see("Edited 1 post.");
  await tap("Approve all 3 on this page");
  await see("None of the 3 posts was approved.");
  await draft(1).getByText("Free cake on Sunday").first().waitFor();
  await inspect("phone-7-conflict");
  await tap("Approve all 3 on this page");
  await see("Approved 3 posts.");

  await page.goto(new URL("compose", link).href);
  for (const box of await page.locator("[name=account]").all()) await box.check();
  await page.getByLabel("Text", { exact: true }).fill("Buns");
  await page.getByText("The version for").last().tap();
  await page.locator("details[open] [data-version]").first().tap();
  await page.keyboard.press("End");
  await page.keyboard.insertText(" #bakery");
  await see("12 / 5000");
  await inspect("phone-8-versions");
  await page.goto(new URL("posts?batch=Extras", link).href);
  await inspect("phone-9-batch");
}, { device: phone, expected: /status of 409/ });
