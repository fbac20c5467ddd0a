// A real game in Chromium. `node tests/web/corpus.js FOLDER` takes The Bard's Tale from that folder.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { AT, Player, holds, launch, scratch, serve } from "./support.js";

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
