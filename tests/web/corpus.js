// Real games in Chromium. `node tests/web/corpus.js FOLDER` takes their disks from that folder.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { AT, Player, holds, launch, openAtlas, scratch, serve } from "./support.js";

const DISKS = ["bt1-dungeon.dsk", "bt1-character.dsk", "bt1-boot.dsk"];

test("a new character of The Bard's Tale is found again through the shelf", async (t) => {
  const [server, folder] = [await serve(t), scratch()];
  const browser = await launch(t, join(folder, "profile"));
  let player = await Player.visit(browser, server.url);
  await player.drop(Object.fromEntries(DISKS.map((name) => [name, readFileSync(join(process.argv[2], name))])));
  await player.sees("title", "Bt1");
  await player.keys("PageUp PageUp PageUp 4s Space 3s Space 3s");
  await player.click(AT.drive1, AT.thirdDisk, AT.newBlankInDrive2);
  // The game's own utility copies the character disk to the blank, which then goes in drive 1.
  await player.keys("Space 3s m 1s 2 1s Space 12s F5 s 4s");
  await player.keys("d c 1 0 z o r b a Enter 4s", 400);

  player = await player.comeBack(t, join(folder, "profile"), server.url);
  await player.sees("title", "Bt1");
  const firstMember = () => player.page.screenshot({ clip: { x: 210, y: 490, width: 190, height: 20 } });
  const before = await firstMember();
  await player.keys("e 1s a 1s z o r b a Enter 4s", 200);
  assert.notDeepEqual(await firstMember(), before);
  const disk = await player.download(folder, AT.disksMenu, AT.downloadFromDrive1);
  assert.ok(disk.endsWith("Bt1 save disk 1.dsk") && holds(folder, disk, "ZORBA"));
});

const GAMES = ["phantasie1-", "phantasie2-", "phantasie3-", "bt1-", "wiz1.", "wiz2.", "wiz3-", "u3.", "u4.", "u5.", "mm1-", "mm2-"];

for (const start of GAMES) {
  test(`the atlas of ${start}* leads from a search to a monster, and from there to a place and back`, async (t) => {
    const disks = readdirSync(process.argv[2]).filter((name) => name.startsWith(start));
    const { page, problems } = await openAtlas(t, disks.map((name) => resolve(process.argv[2], name)));
    t.diagnostic(`opened in ${await page.evaluate(() => Math.round(performance.getEntriesByType("navigation")[0].duration))} ms`);
    const broken = await page.evaluate(() =>
      [...document.querySelectorAll('a[href^="#"]')]
        .map((link) => link.getAttribute("href").slice(1))
        .filter((target) => target && !document.getElementById(target.split("/")[0])),
    );
    assert.deepEqual(broken.slice(0, 5), []);

    await page.locator("nav").getByRole("link", { name: "Monsters", exact: true }).first().click();
    const [id, name] = await page.locator("section.current table").evaluate((table) => {
      const column = [...table.tHead.rows[0].cells].findIndex((cell) => cell.textContent.trim() === "name");
      const row = [...table.tBodies[0].rows].findLast((row) => row.querySelector('.mentions a[href*="map"]'));
      return [row.id, row.cells[column].textContent];
    });
    await page.getByRole("searchbox").fill(name);
    await page.locator(`#found a[href="#${id}"]`).click();
    await page.locator(".chosen", { hasText: name }).waitFor();
    for (const folded of await page.locator(".chosen summary").all()) await folded.click();
    await page.locator('.chosen .mentions a[href*="map"]').first().click();
    await page.locator("section.current figure").first().waitFor();
    await page.goBack();
    await page.locator(".chosen", { hasText: name }).waitFor();
    assert.deepEqual(problems, []);
  });
}
