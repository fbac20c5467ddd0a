// Starts the app, and hands its storage over when another tab wants it.

import { fetched } from "./files.js";
import { connect } from "./input.js";
import { Runner } from "./runner.js";
import { Storage } from "./storage.js";
import load, { mount, start } from "./winesap.js";

const cover = /** @type {HTMLElement} */ (document.querySelector("#cover"));
const button = /** @type {HTMLElement} */ (cover.querySelector("button"));
const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));

/**
 * @param {string} text
 * @param {string} [action] the label of a button that loads the page again
 */
function say(text, action) {
  /** @type {HTMLElement} */ (cover.querySelector("p")).textContent = text;
  Object.assign(button, { textContent: action, hidden: !action, onclick: () => location.reload() });
  cover.hidden = false;
}

/** @param {Runner} runner */
async function handOver(runner) {
  const stored = runner.secure();
  runner.isOver = true;
  await stored;
  // What could not be stored is only in this tab, so the other must wait.
  if (runner.storage.failure) {
    runner.isOver = false;
    runner.storage.onFailureChange = () => handOver(runner);
    runner.wake();
    return;
  }
  runner.storage.close();
  say("Winesap is now open in another tab. Your game was saved first.", "Continue here");
}

/** @param {Runner} runner */
function guard(runner) {
  const { app, storage } = runner;
  storage.onWanted = () => handOver(runner);
  storage.onFailureChange = () => runner.wake();
  addEventListener("pagehide", () => runner.secure());
  document.addEventListener("visibilitychange", () => {
    if (runner.isOver) return;
    app.set_focus(!document.hidden);
    if (document.hidden) runner.secure();
    runner.wake();
  });
  addEventListener("beforeunload", (event) => {
    runner.secure();
    if (storage.failure && storage.hasUnstored) event.preventDefault();
  });
  addEventListener("error", (event) => {
    if (!(event.error instanceof WebAssembly.RuntimeError)) return;
    runner.isOver = true;
    storage.close();
    say("Winesap has stopped because of a fault of its own. What was saved is safe.", "Start again");
  });
}

/** When Chromium poses as a phone it gives a canvas's size in the wrong pixels, and `eframe` trusts it. */
async function distrustWrongPixels() {
  /** @type {ResizeObserverEntry[]} */
  const [entry] = await new Promise((resolve) => new ResizeObserver(resolve).observe(canvas));
  const width = entry.devicePixelContentBoxSize?.[0].inlineSize;
  if (Math.abs(width - entry.contentRect.width * devicePixelRatio) > 2) {
    Reflect.deleteProperty(ResizeObserverEntry.prototype, "devicePixelContentBoxSize");
  }
}

async function main() {
  say("Starting Winesap…");
  const loading = load();
  // A tab that is opened in the background waits here until it is shown, and so takes nothing from
  // the tab in front.
  await distrustWrongPixels();
  // `eframe` is given this context. Smoothing the edges of what is drawn would cost much and do nothing.
  canvas.getContext("webgl2", { alpha: false, antialias: false, depth: false });
  const storage = new Storage();
  let isWanted = false;
  storage.onWanted = () => (isWanted = true);
  const waiting = () => say("Waiting for another tab of Winesap to save its game. If this stays, look at that tab.");
  const [stored] = await Promise.all([storage.open(waiting), loading]);
  for (const [path, { bytes, modified }] of stored) mount(path, bytes, modified);

  /** @type {Runner | undefined} */
  let running;
  const hasTouchScreen = matchMedia("(pointer: coarse)").matches;
  const app = await start(canvas, /Mac|iPhone|iPad/.test(navigator.userAgent), hasTouchScreen, () => running?.noteDrawing());
  const runner = new Runner(app, storage);
  guard(runner);
  if (isWanted) return handOver(runner);

  const addresses = new URLSearchParams(location.search).getAll("disk");
  if (history.state?.game) app.continue_game(history.state.game);
  else if (addresses.length > 0) await runner.open(Promise.all(addresses.map(fetched)));
  if (runner.isOver) return undefined;
  running = runner;
  connect(runner);
  runner.wake();
  cover.hidden = true;
  canvas.focus();
  await new Promise((resolve) => setTimeout(resolve, 1000));
  // It is refused on a page that is served without HTTPS, which then only needs the network.
  return navigator.serviceWorker?.register("offline.js").catch(() => undefined);
}

main().catch((error) => say(`Winesap cannot start: ${error.message ?? error}. It needs WebAssembly and WebGL.`, "Try again"));
