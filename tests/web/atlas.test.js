// The atlas in Chromium, as a reader uses it.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { AT, Player, ROOT, launch, openAtlas, scratch, serve } from "./support.js";

const SAMPLE = ["layout-2.bin", "--layout", "layout-2.toml"].map((it) => (it.startsWith("-") ? it : join(ROOT, "tests/samples", it)));
const heading = (page) => page.locator("section.current h1").textContent();
const column = (page, number) => page.locator(`section.current tbody td:nth-child(${number})`).allTextContents();

async function chosen(page, text) {
  await page.locator(".chosen", { hasText: text }).waitFor();
}

test("a square leads to its monster, that to an item, and the item to where it is found", async (t) => {
  const { page, problems } = await openAtlas(t, SAMPLE);
  await page.locator("nav").getByRole("link", { name: "Level 0" }).click();
  await page.locator('[data-at="1,0"]').hover();
  assert.match(await page.locator("#details").textContent(), /WASP/);
  await page.locator('[data-at="1,0"]').click();
  await chosen(page, "WASP");
  assert.ok(await page.locator(".chosen img").evaluate((image) => image.decode().then(() => image.naturalWidth > 0)));
  await page.locator(".chosen").getByRole("link", { name: "CIDER" }).click();
  await chosen(page, "BRUNO");
  assert.deepEqual(await page.locator(".chosen .mentions a").allTextContents(), ["Level 0, x0 y1", "WASP", '=<B>&"1,']);
  await page.locator(".chosen .mentions a").first().click();
  await page.locator("rect.mark").waitFor();
  assert.match(await page.locator("#details").textContent(), /^x0 y1.*CIDER/s);
  await page.goBack();
  await chosen(page, "BRUNO");
  assert.deepEqual(problems, []);
});

test("tables sort by numbers and by words, and the search finds rows and squares", async (t) => {
  const { page, problems } = await openAtlas(t, SAMPLE);
  await page.locator("nav").getByRole("link", { name: "Items" }).click();
  const sortBy = (name) => page.locator("section.current").getByRole("button", { name }).click();
  await sortBy("weight");
  assert.deepEqual(await column(page, 5), ["-10", "0.1", "1.5"]);
  await sortBy("name");
  await sortBy("name");
  assert.deepEqual(await column(page, 2), ["PIP", "LADDER", "CIDER"]);

  await page.getByRole("searchbox").pressSequentially("wasp");
  assert.equal(await heading(page), "Found 2");
  await page.locator("#found").getByRole("link", { name: "Monsters" }).click();
  await chosen(page, "WASP");
  await page.goBack();
  await page.locator("#found").getByRole("link", { name: "Level 0" }).click();
  await page.locator("rect.mark").waitFor();
  await page.getByRole("searchbox").fill("<b>&");
  assert.match(await page.locator("#found li").first().textContent(), /=<B>&"1,/);
  assert.deepEqual(problems, []);
});

test("the app opens the atlas of the game in play", async (t) => {
  const browser = await launch(t, scratch());
  const player = await Player.visit(browser, (await serve(t)).url);
  const [atlas] = await Promise.all([browser.waitForEvent("page"), player.click(AT.viewMenu, AT.openAtlas)]);
  await atlas.locator("section.current h1").waitFor();
  assert.match(await atlas.title(), /Long Frost/i);
});
