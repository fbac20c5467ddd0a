// The web app in Chromium, as a player uses it.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { AT, BASIC, BUNDLED, NEW_GAME, NEW_HERO, Player, eventually, holds, launch, scratch, serve, winesap } from "./support.js";

async function atBasic(t, options, prepare) {
  const [server, folder] = [await serve(t, { "my basic.dsk": BASIC }), scratch()];
  const browser = await launch(t, join(folder, "profile"), options);
  const player = await Player.visit(browser, `${server.url}?disk=my%20basic.dsk`, prepare);
  await player.sees("#screen", "]");
  return { server, folder, browser, player };
}

async function enter(player, line) {
  await player.page.keyboard.type(`${line}\n`);
}

test("a dropped game keeps its new hero when the browser is closed, and is found on the shelf", async (t) => {
  const [server, folder] = [await serve(t), scratch()];
  const browser = await launch(t, join(folder, "profile"));
  let player = await Player.visit(browser, server.url);
  await player.sees("title", "The Long Frost");
  await player.drop({ "notes.txt": "nothing", "my-quest.po": BUNDLED });
  await player.sees("title", "My Quest");
  await player.click(AT.newBlankInDrive2);
  await player.sees("#status", "My Quest save disk 1.dsk is in drive 2");
  await player.keys("PageUp PageUp PageUp PageUp");
  await player.answer(...NEW_HERO);
  await eventually(async () => {
    await player.keys("2s");
    return holds(folder, await player.download(folder, AT.disksMenu, AT.downloadFromDrive1), "Zorba");
  });

  player = await player.comeBack(t, join(folder, "profile"), server.url);
  await player.sees("title", "My Quest");
  const state = await player.download(folder, AT.savesMenu, AT.downloadState);
  assert.ok(holds(folder, `${state}:memory`, "Zorba") && holds(folder, `${state}:my-quest.po`, "Zorba"));
  assert.match(winesap(folder, "disk", "ls", `${state}:My Quest save disk 1.dsk`), /free/);
  assert.deepEqual(server.requests.filter((it) => it.method !== "GET" || it.url.includes("?")), []);
});

test("the game in progress and its slots survive a reload with no network, and nothing else is asked for", async (t) => {
  const { server, browser, player } = await atBasic(t);
  const addresses = [];
  browser.on("request", (request) => addresses.push(request.url()));
  await enter(player, "A=111:?A");
  await player.sees("#screen", "\n111");
  await player.keys("F11");
  await player.sees("#status", "Slot 1 is saved");
  await enter(player, "A=222:?A");
  await player.sees("#screen", "\n222");
  await player.page.waitForFunction(() => navigator.serviceWorker.controller);
  server.stop();
  await player.page.reload();
  await player.started();
  await enter(player, "?A+1");
  await player.sees("#screen", "223");
  await player.keys("F12");
  await enter(player, "?A+1");
  await player.sees("#screen", "112");
  assert.deepEqual(addresses.filter((it) => !it.startsWith(server.url)), []);
});

test("a note on the map and the journal survive a reload, and can be downloaded", async (t) => {
  const [server, folder] = [await serve(t), scratch()];
  const player = await Player.visit(await launch(t, join(folder, "profile")), server.url);
  await player.keys("PageUp PageUp");
  await player.answer(...NEW_GAME, ["1-6 look at a hero", "l"], ["Where to", "1"], ["Facing north", "ArrowUp"], ["glint", "1s"]);
  await player.click(AT.mapSquare);
  await player.keys("d r a u g h t Escape 1s", 100);
  await player.page.reload();
  await player.started();
  await player.sees("#screen", "Facing north");
  const text = readFileSync(await player.download(folder, AT.journalTab, AT.exportJournal), "utf8");
  assert.match(text, /For three years.*\[Level 0: The cider cellars, 1N 10E\].*glint.*\[Your note: Level 0.*\ndraught\n/s);
});

test("a second tab takes the game over where the first had got to, and can give it back", async (t) => {
  const { server, browser, player: first } = await atBasic(t);
  await enter(first, "A=5:?A*A");
  await first.sees("#screen", "25");
  const second = await Player.visit(browser, `${server.url}?disk=my%20basic.dsk`);
  await first.sees("#cover p", "another tab");
  await second.sees("#status", "You left this game");
  await second.keys("Enter");
  await enter(second, "A=A+2:?A*A");
  await second.sees("#screen", "49");

  await enter(first, "A=0");
  await first.page.getByRole("button", { name: "Continue here" }).click();
  await second.sees("#cover p", "another tab");
  await first.started();
  await enter(first, "?A*A*A");
  await first.sees("#screen", "343");
});

test("storage that is refused is said at once, and the game still plays", async (t) => {
  const refuse = () => {
    IDBFactory.prototype.open = () => {
      throw new DOMException("", "SecurityError");
    };
  };
  const { player } = await atBasic(t, {}, refuse);
  await player.sees("#status", "refuses to store anything");
});

test("storage that is full is said at once, and what was missed is stored when there is room", async (t) => {
  const [server, folder] = [await serve(t, { "a.dsk": BASIC }), scratch()];
  const browser = await launch(t, folder);
  const tools = await browser.newCDPSession(browser.pages()[0]);
  const origin = new URL(server.url).origin;
  await tools.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 20_000 });
  const player = await Player.visit(browser, `${server.url}?disk=a.dsk`);
  await player.sees("#status", "storage is full");
  await enter(player, "A=77:?A");
  await player.sees("#screen", "\n77");
  await player.keys("F11");
  await tools.send("Storage.overrideQuotaForOrigin", { origin });
  await eventually(async () => !(await player.page.locator("#status").textContent()).includes("full"));
  await player.page.reload();
  await player.started();
  await player.keys("F12");
  await enter(player, "?A+1");
  await player.sees("#screen", "78");
});

test("a state goes from the desktop to the browser and back", async (t) => {
  const { folder, player } = await atBasic(t);
  writeFileSync(join(folder, "work.dsk"), BASIC);
  winesap(folder, "work.dsk", "--headless", "--type", "A=6\\n", "--seconds", "5", "--save-state", "a.state");
  await player.drop({ "a.state": readFileSync(join(folder, "a.state")) });
  await player.sees("title", "Work");
  await enter(player, "A=A*7:?-A");
  await player.sees("#screen", "-42");
  const state = await player.download(folder, AT.savesMenu, AT.downloadState);
  assert.match(winesap(folder, state, "--headless", "--type", "?A+1\\n", "--seconds", "1", "--print-screen"), /43/);
});

test("a wrong address and a wrong file are named, and the game goes on", async (t) => {
  const server = await serve(t);
  const player = await Player.visit(await launch(t, scratch()), `${server.url}?disk=missing.dsk`);
  await player.sees("#status", "missing.dsk cannot be fetched: its server answers 404");
  await player.drop({ "<b>letter.dsk": "Dear Sir" });
  await player.sees("#status", "letter.dsk: ");
  await player.sees("title", "The Long Frost");
});

test("a phone has keys and a stick", async (t) => {
  const phone = { viewport: { width: 390, height: 760 }, deviceScaleFactor: 2, isMobile: true, hasTouch: true };
  const { browser, player } = await atBasic(t, phone);
  const [shift, question, enterKey] = [[25, 608], [368, 608], [350, 644]];
  const [six, seven, eight] = [[214, 499], [252, 499], [290, 499]];
  for (const [x, y] of [shift, question, six, shift, eight, seven, enterKey]) {
    await player.page.touchscreen.tap(x, y);
    await player.page.waitForTimeout(150);
  }
  await player.sees("#screen", "]?6*7\n42");
  await enter(player, '1 VTAB 9:?PDL(0)"/"PEEK(49249)>127" ":GOTO 1\nRUN');
  const tools = await browser.newCDPSession(player.page);
  await tools.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ id: 1, x: 105, y: 386 }, { id: 2, x: 308, y: 408 }] });
  await player.sees("#screen", "255/1");
  await tools.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await player.sees("#screen", "127/0");
});

test("a gamepad steers and types", async (t) => {
  const plugIn = () => {
    const buttons = Array.from({ length: 17 }, () => ({ pressed: false, value: 0 }));
    window.pad = { id: "Pad", index: 0, connected: true, mapping: "standard", axes: [0, 0, 0, 0], buttons };
    navigator.getGamepads = () => [window.pad];
  };
  const { player } = await atBasic(t, {}, plugIn);
  const press = (number, pressed) => player.page.evaluate(([at, pressed]) => Object.assign(pad.buttons[at], { pressed, value: +pressed }), [number, pressed]);
  await enter(player, '1 VTAB 9:?PDL(0)"/"PDL(1)"/"PEEK(49250)>127"    ":GOTO 1');
  await player.page.keyboard.type("RUN");
  await press(9, true);
  await player.sees("#screen", "127/127/0");
  await press(9, false);
  await player.page.evaluate(() => (pad.axes = [1, -1, 0, 0]));
  await press(1, true);
  await player.sees("#screen", "255/0/1");
});
