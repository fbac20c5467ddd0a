// Gives the app its turns, and stores what it has written in each.

import { download } from "./files.js";
import { perform } from "./input.js";
import { take_changes } from "./winesap.js";

/** @import { Storage, StoredFile } from "./storage.js" */
/** @import { Upload, Winesap } from "./winesap.js" */

const SPOKEN_MS = 200;
/** Some browsers ask the player, so a visitor who is only looking is not bothered. */
const PERSIST_AFTER_MS = 90_000;

/**
 * @param {string} selector
 * @param {string} text
 */
function write(selector, text) {
  const element = document.querySelector(selector);
  if (element && element.textContent !== text) element.textContent = text;
}

export class Runner {
  isOver = false;
  /** @type {number | undefined} */
  #timer;
  #willSpeak = false;
  #channel = new MessageChannel();
  #isDue = false;
  #hasDrawn = false;
  #hasAskedToPersist = false;

  /**
   * @param {Winesap} app
   * @param {Storage} storage
   */
  constructor(app, storage) {
    this.app = app;
    this.storage = storage;
    this.#channel.port1.onmessage = () => this.#turn();
  }

  /** Call it after anything that the app must answer. */
  wake() {
    this.#schedule(0);
  }

  /** @param {number} milliseconds */
  #schedule(milliseconds) {
    clearTimeout(this.#timer);
    if (milliseconds > 0) {
      this.#timer = setTimeout(() => this.wake(), Math.ceil(milliseconds));
    } else if (!this.#isDue) {
      // A timer that is set from a timer waits for at least four milliseconds, and a message does not.
      this.#isDue = true;
      this.#channel.port2.postMessage(null);
    }
  }

  /** The browser sends the drawing to the screen before the next turn. */
  noteDrawing() {
    this.#hasDrawn = true;
    this.wake();
  }

  #turn() {
    this.#isDue = false;
    if (this.isOver) return;
    if (this.#hasDrawn) this.app.end_drawing();
    this.#hasDrawn = false;
    this.app.set_storage_failure(this.storage.failure);
    const turn = this.app.advance();
    if (turn.wait !== undefined) this.#schedule(turn.wait);
    for (const request of turn.requests) this.#attempt(perform(request, this));
    turn.free();
    this.#store();
    if (!this.#willSpeak) setTimeout(() => this.#speak(), SPOKEN_MS);
    this.#willSpeak = true;
  }

  /** @param {Promise<Upload[]>} uploads */
  open(uploads) {
    return this.#attempt(uploads.then((files) => (this.isOver ? undefined : this.app.open(files))));
  }

  /** @param {Promise<void>} work */
  async #attempt(work) {
    await work.catch((error) => this.app.report(error.message));
    this.wake();
  }

  /** The tab may be closed at any moment now. */
  secure() {
    if (this.isOver) return undefined;
    this.app.secure();
    return this.#store() ?? this.storage.store([]);
  }

  #store() {
    /** @type {[string, StoredFile | null][]} */
    const stored = [];
    for (const change of take_changes()) {
      const { path, bytes, modified } = change;
      if (!change.is_download) stored.push([path, bytes ? { bytes, modified } : null]);
      else if (bytes) download(path, bytes);
      change.free();
    }
    if (stored.length === 0) return undefined;
    if (!this.#hasAskedToPersist && performance.now() > PERSIST_AFTER_MS) {
      this.#hasAskedToPersist = true;
      navigator.storage?.persist();
    }
    return this.storage.store(stored);
  }

  /** What the canvas shows, as text for the tab's title and for screen readers. */
  #speak() {
    this.#willSpeak = false;
    if (this.isOver) return;
    write("title", this.app.title());
    write("#status", this.app.status());
    write("#screen", this.app.text_screen());
    // A reload comes back to this game.
    const game = this.app.game();
    if (history.state?.game !== game) history.replaceState({ game }, "");
  }
}
