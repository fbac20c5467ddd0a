// A server for the built app, a browser with a profile of its own, and the desktop program.

import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { basename, delimiter, extname, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const APP = process.env.WINESAP_WEB ?? join(ROOT, "target/web");
export const BUNDLED = readFileSync(join(ROOT, "disks/built/long-frost.po"));
const PROGRAM = process.env.WINESAP ?? join(ROOT, "target/debug/winesap");
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm", ".svg": "image/svg+xml" };
export const QUIET = ["--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update", "--disable-sync"];

/** Its boot sector stops the drive and starts BASIC. */
export const BASIC = Buffer.concat([Buffer.from("01ade8c02089fe2093fe202ffb2058fc4c00e0", "hex")], 143360);
/** From the bundled game's title to its village. */
export const NEW_GAME = [
  ["New game", "n"],
  ["For three years", "Space"],
  ["Eight amulets", "Space"],
];
/** From the bundled game's title to a saved game with a hero called Zorba. */
export const NEW_HERO = [
  ...NEW_GAME,
  ["1-6 look at a hero", "g"],
  ["Esc back", "n"],
  ["A Human", "a"],
  ["A Thief", "a"],
  ["Roll again", "k"],
  ["rub out", "z o r b a Enter"],
  ["Space go on", "Space"],
  ["Esc back", "Escape"],
  ["1-6 look at a hero", "s"],
];

/** The places are those of a page of 1104 by 722. */
export const AT = {
  gameMenu: [38, 17],
  shelfItem: [60, 50],
  secondGame: [420, 230],
  disksMenu: [100, 17],
  downloadFromDrive1: [140, 245],
  savesMenu: [160, 17],
  downloadState: [220, 243],
  viewMenu: [292, 17],
  openAtlas: [340, 459],
  mapSquare: [900, 250],
  journalTab: [935, 58],
  exportJournal: [1060, 90],
  drive1: [150, 655],
  newBlankInDrive2: [1002, 655],
  thirdDisk: [900, 216],
};

export function onPath(...names) {
  const places = names.flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)));
  return places.find(existsSync) ?? names[0];
}

const SCRATCH = mkdtempSync(join(tmpdir(), "winesap-"));
process.on("exit", () => rmSync(SCRATCH, { recursive: true, force: true, maxRetries: 5 }));

export function scratch() {
  return mkdtempSync(join(SCRATCH, "test-"));
}

/** It serves the app from a subfolder, with `files` beside it. */
export async function serve(t, files = {}) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const body = Buffer.concat(await request.toArray()).toString();
    requests.push({ method: request.method, url: request.url, body });
    const name = decodeURIComponent(new URL(request.url, "http://localhost").pathname.replace(/^\/play\//, "")) || "index.html";
    const bytes = files[name] ?? (existsSync(join(APP, basename(name))) ? readFileSync(join(APP, basename(name))) : undefined);
    response.writeHead(bytes ? 200 : 404, { "content-type": TYPES[extname(name)] ?? "application/octet-stream" });
    response.end(bytes);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const stop = () => (server.closeAllConnections(), server.close());
  t.after(stop);
  return { url: `http://127.0.0.1:${server.address().port}/play/`, requests, stop };
}

export async function launch(t, profile, options = {}) {
  const browser = await chromium.launchPersistentContext(profile, {
    executablePath: onPath("chromium", "chromium-browser", "google-chrome"),
    args: [...QUIET, "--enable-unsafe-swiftshader"],
    viewport: { width: 1104, height: 722 },
    ...options,
  });
  t.after(() => browser.close());
  return browser;
}

export class Player {
  constructor(page) {
    this.page = page;
  }

  static async visit(browser, url, prepare) {
    const page = await browser.newPage();
    if (prepare) await page.addInitScript(prepare);
    await page.goto(url);
    const player = new Player(page);
    await player.started();
    return player;
  }

  /** Closes the tab and the browser, starts again, and takes the game before the bundled one from the shelf. */
  async comeBack(t, profile, url) {
    await this.page.close({ runBeforeUnload: true });
    await new Promise((resolve) => setTimeout(resolve, 1000));
    await this.page.context().close();
    const player = await Player.visit(await launch(t, profile), url);
    await player.click(AT.gameMenu, AT.shelfItem, AT.secondGame);
    return player;
  }

  async started() {
    await this.page.waitForFunction(() => document.title.endsWith("- Winesap") && document.querySelector("#cover").hidden);
  }

  /** Keys by Playwright's names, and seconds to wait as `2s`. */
  async keys(keys, gap = 30) {
    for (const key of keys.split(" ")) {
      if (/^\d+s$/.test(key)) await this.page.waitForTimeout(1000 * parseInt(key));
      else await this.page.keyboard.press(key, { delay: gap });
    }
  }

  /** Presses each step's keys once the Apple's screen has the words before it. */
  async answer(...steps) {
    for (const [words, keys] of steps) {
      await this.sees("#screen", words);
      await this.keys(keys);
    }
  }

  async click(...places) {
    for (const [x, y] of places) {
      await this.page.mouse.move(x, y);
      await this.page.waitForTimeout(250);
      await this.page.mouse.click(x, y, { delay: 60 });
      await this.page.waitForTimeout(400);
    }
  }

  async drop(files) {
    const encoded = Object.entries(files).map(([name, bytes]) => [name, Buffer.from(bytes).toString("base64")]);
    await this.page.evaluate((files) => {
      const dataTransfer = new DataTransfer();
      for (const [name, text] of files) dataTransfer.items.add(new File([Uint8Array.from(atob(text), (c) => c.charCodeAt(0))], name));
      for (const type of ["dragover", "drop"]) {
        document.querySelector("canvas").dispatchEvent(new DragEvent(type, { dataTransfer, bubbles: true, cancelable: true }));
      }
    }, encoded);
  }

  /** Waits until the page's text for screen readers has this. */
  async sees(selector, text) {
    const has = ([selector, text]) => document.querySelector(selector).textContent.includes(text);
    await this.page.waitForFunction(has, [selector, text], { polling: 50 }).catch(async () => {
      throw new Error(`${selector} lacks "${text}", and has: ${await this.page.locator(selector).textContent()}`);
    });
  }

  async download(folder, ...places) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.click(...places)]);
    const path = join(folder, download.suggestedFilename());
    await download.saveAs(path);
    return path;
  }
}

export function winesap(folder, ...args) {
  return execFileSync(PROGRAM, args, { cwd: folder, env: { WINESAP_DATA: join(folder, "data") }, encoding: "utf8", stdio: "pipe" });
}

/** The atlas of some sources, from a file. `problems` gets the page's errors, and whatever else it asks for. */
export async function openAtlas(t, sources) {
  const [folder, problems] = [scratch(), []];
  winesap(folder, "map", ...sources, "-o", "atlas.html");
  const page = await (await launch(t, join(folder, "profile"), { offline: true })).newPage();
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("request", (request) => request.isNavigationRequest() || request.url().startsWith("data:") || problems.push(request.url()));
  await page.goto(pathToFileURL(join(folder, "atlas.html")).href);
  return { page, problems };
}

export function holds(folder, source, text) {
  return spawnSync(PROGRAM, ["text", source, "--find", text], { env: { WINESAP_DATA: join(folder, "data") } }).status === 0;
}

export async function eventually(look) {
  for (const began = Date.now(); !(await look()); await new Promise((resolve) => setTimeout(resolve, 200))) {
    if (Date.now() - began > 40_000) throw new Error(`this never held: ${look}`);
  }
}
