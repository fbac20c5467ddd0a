// Measures the web app in Chromium: `node tests/web/benchmark.js [DISK]`.

import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { BASIC, BUNDLED, Player, launch, scratch, serve } from "./support.js";

const ends = [];
const t = { after: (end) => ends.push(end) };
const disks = { "long-frost.po": BUNDLED, ...Object.fromEntries(process.argv.slice(2).map((it) => [basename(it), readFileSync(it)])) };
const server = await serve(t, { "basic.dsk": BASIC, ...disks });
const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

/** Notes when the app first sends its screen a strip with much of the title's blue. */
function watchForTitle() {
  const { prototype } = WebGL2RenderingContext;
  const upload = prototype.texSubImage2D;
  prototype.texSubImage2D = function (...args) {
    const texels = args[8];
    let blue = 0;
    for (let at = 0; !window.titleAt && at < texels.length; at += 64) blue += texels[at] < 60 && texels[at + 2] > 200;
    if (blue > 200) requestAnimationFrame(() => (window.titleAt ??= performance.now()));
    return upload.apply(this, args);
  };
}

/** Notes each buffer of sound that does not follow the one before at once, or is late. */
function watchSound() {
  const start = AudioBufferSourceNode.prototype.start;
  window.sound = { seconds: 0, breaks: 0, loudest: 0 };
  let end;
  AudioBufferSourceNode.prototype.start = function (when) {
    window.sound.breaks += when < this.context.currentTime || Math.abs(when - (end ?? when)) > 1e-5;
    window.sound.seconds += this.buffer.duration;
    window.sound.loudest = Math.max(window.sound.loudest, ...this.buffer.getChannelData(0));
    end = when + this.buffer.duration;
    return start.call(this, when);
  };
}

const starts = [];
for (let run = 0; run < 5; run++) {
  const browser = await launch(t, scratch());
  await browser.pages()[0].waitForTimeout(1500);
  const { page } = await Player.visit(browser, server.url, watchForTitle);
  starts.push(await (await page.waitForFunction(() => window.titleAt)).jsonValue());
  await browser.close();
}
console.log(`The title shows after ${median(starts).toFixed(0)} ms, on a first visit (${starts.map(Math.round)}).`);

const browser = await launch(t, scratch());
for (const name of Object.keys(disks)) {
  const player = await Player.visit(browser, `${server.url}?disk=${name}`);
  await player.keys("PageUp PageUp PageUp PageUp 3s");
  const speeds = [];
  for (let second = 0; second < 7; second++) {
    await player.keys("1s");
    speeds.push(Number(/(\d+) MHz/.exec(await player.page.locator("#status").textContent())[1]));
  }
  console.log(`${name} runs at ${median(speeds)} MHz (${speeds}).`);
  await player.page.close();
}

const player = await Player.visit(browser, `${server.url}?disk=basic.dsk`, watchSound);
await player.sees("#screen", "]");
await player.page.keyboard.type("1 ?CHR$(7);RND(1);:GOTO 1\nRUN\n");
await player.keys("2s");
await player.page.evaluate(() => Object.assign(window.sound, { seconds: 0, breaks: 0 }));
await player.keys("60s");
const { seconds, breaks, loudest } = await player.page.evaluate(() => window.sound);
console.log(`${seconds.toFixed(1)} s of sound, with a peak of ${loudest.toFixed(2)}, had ${breaks} breaks.`);
await Promise.all(ends.map((end) => end()));
