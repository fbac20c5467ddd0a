// The page's keys, drops and focus, on their way to the app. They are taken before `eframe` sees them.

import * as files from "./files.js";

/** @import { Runner } from "./runner.js" */

/** @param {Runner} runner */
export function connect(runner) {
  const { app } = runner;
  /**
   * @template {keyof WindowEventMap} K
   * @param {K} name
   * @param {(event: WindowEventMap[K]) => boolean | void} handle returns true to keep the event from all others
   */
  const on = (name, handle) => {
    const listener = (/** @type {WindowEventMap[K]} */ event) => {
      if (runner.isOver) return;
      if (handle(event)) {
        event.preventDefault();
        event.stopImmediatePropagation();
      }
      runner.wake();
    };
    addEventListener(name, listener, { capture: true });
  };

  on("keydown", (event) => {
    app.allow_sound();
    // The browser answers these with a `paste` event, or they are the system's.
    if (event.metaKey || (event.shiftKey && event.key === "Insert")) return false;
    return app.press(event.code, event.key, event.shiftKey, event.ctrlKey);
  });
  on("keyup", (event) => {
    app.release(event.code);
    // Firefox would show its menu bar.
    return event.key === "Alt";
  });
  on("paste", (event) => app.paste(event.clipboardData?.getData("text/plain") ?? ""));
  on("pointerup", () => app.allow_sound());
  on("contextmenu", () => true);
  on("blur", (event) => (event.target === window ? app.set_focus(false) : undefined));
  on("focus", (event) => (event.target === window ? app.set_focus(true) : undefined));

  on("dragover", () => (app.set_drag(true), true));
  on("dragleave", () => (app.set_drag(false), true));
  on("drop", (event) => {
    app.set_drag(false);
    if (event.dataTransfer) runner.open(files.dropped(event.dataTransfer));
    return true;
  });
  document.addEventListener("fullscreenchange", () => {
    app.set_full_screen(document.fullscreenElement !== null);
    runner.wake();
  });
}

/**
 * Does what the app has asked for.
 * @param {string} request
 * @param {Runner} runner
 */
export async function perform(request, runner) {
  if (request === "OpenFiles" || request === "OpenFolder") {
    const chosen = await files.choose({ multiple: true, webkitdirectory: request === "OpenFolder" });
    if (chosen.length > 0) await runner.open(files.read(chosen));
  } else if (request === "ChooseRom") {
    for (const file of await files.read(await files.choose({}))) runner.app.use_rom(file);
  } else if (request === "Paste") {
    const text = await navigator.clipboard?.readText().catch(() => undefined);
    if (text === undefined) throw new Error("The browser keeps the clipboard from this menu. Press Shift+Insert");
    runner.app.paste(text);
  } else if (request === "ToggleFullScreen") {
    await toggleFullScreen();
  }
}

async function toggleFullScreen() {
  if (document.fullscreenElement) return document.exitFullscreen();
  if (!document.fullscreenEnabled) throw new Error("This browser has no full screen");
  await document.documentElement.requestFullscreen();
  // Where it can, the browser then leaves Esc and Control-W to the Apple.
  const { keyboard } = /** @type {{ keyboard?: { lock(): Promise<void> } }} */ (navigator);
  await keyboard?.lock().catch(() => undefined);
}
