// The app's files, in the browser's database.
//
// Only one tab has the database at a time. A new tab opens it with a higher version, and the browser
// makes that wait until the old tab has stored its last changes and let go.

/** @typedef {{ bytes: Uint8Array, modified: number }} StoredFile */

const DATABASE = "winesap";
const FILES = "files";
const RETRY_MS = 3000;
const ADVICE = "Download the disks and states that you want to keep.";

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function outcome(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @param {unknown} error */
function describe(error) {
  const name = error instanceof Error ? error.name : "unknown error";
  return name === "QuotaExceededError"
    ? `This browser's storage is full, so your game is not being saved. ${ADVICE} Deleting a game on the shelf makes room.`
    : `This browser refuses to store anything (${name}), so your game is not being saved. ${ADVICE}`;
}

export class Storage {
  /** @type {IDBDatabase | undefined} */
  #database;
  /** What has not been stored yet. A file that has been removed is `null`. @type {Map<string, StoredFile | null>} */
  #pending = new Map();
  /** @type {number | undefined} */
  #retry;

  /** Why nothing is being stored, for as long as that is so. @type {string | undefined} */
  failure;
  onFailureChange = () => {};
  /** Another tab is waiting for the database. */
  onWanted = () => {};

  /**
   * Takes the database from any other tab, and returns its files.
   * @param {() => void} onBlocked
   * @returns {Promise<[string, StoredFile][]>}
   */
  async open(onBlocked) {
    try {
      const database = await this.#take(onBlocked);
      const files = database.transaction(FILES).objectStore(FILES);
      const [paths, contents] = await Promise.all([outcome(files.getAllKeys()), outcome(files.getAll())]);
      // Nothing may be written over files that have not been read.
      this.#database = database;
      return paths.map((path, at) => [String(path), contents[at]]);
    } catch (error) {
      this.failure = describe(error);
      return [];
    }
  }

  /** @param {() => void} onBlocked */
  async #take(onBlocked) {
    for (;;) {
      const present = await outcome(indexedDB.open(DATABASE));
      present.close();
      const request = indexedDB.open(DATABASE, present.version + 1);
      let isOurs = false;
      request.onblocked = onBlocked;
      request.onupgradeneeded = () => {
        isOurs = true;
        if (!request.result.objectStoreNames.contains(FILES)) request.result.createObjectStore(FILES);
      };
      // A tab that started at the same moment may have taken this version, or a later one.
      const database = await outcome(request).catch((error) => {
        if (error.name !== "VersionError") throw error;
      });
      if (database && isOurs) {
        database.onversionchange = () => this.onWanted();
        return database;
      }
      database?.close();
    }
  }

  get hasUnstored() {
    return this.#pending.size > 0;
  }

  /**
   * Stores changes, with all earlier ones that are not stored yet, in one transaction.
   * @param {[string, StoredFile | null][]} changes
   */
  async store(changes) {
    for (const [path, file] of changes) this.#pending.set(path, file);
    if (!this.#database || !this.hasUnstored) return;
    clearTimeout(this.#retry);
    const batch = [...this.#pending];
    try {
      await this.#write(this.#database, batch);
      for (const [path, file] of batch) if (this.#pending.get(path) === file) this.#pending.delete(path);
      this.#setFailure(undefined);
    } catch (error) {
      this.#setFailure(describe(error));
      clearTimeout(this.#retry);
      this.#retry = setTimeout(() => this.store([]), RETRY_MS);
    }
  }

  /**
   * @param {IDBDatabase} database
   * @param {[string, StoredFile | null][]} batch
   */
  #write(database, batch) {
    const transaction = database.transaction(FILES, "readwrite", { durability: "strict" });
    const files = transaction.objectStore(FILES);
    try {
      for (const [path, file] of batch) {
        if (file) files.put(file, path);
        else files.delete(path);
      }
    } catch (error) {
      transaction.abort();
      throw error;
    }
    // It then needs nothing more of this page, which may be closing.
    transaction.commit();
    return new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
  }

  /** @param {string | undefined} failure */
  #setFailure(failure) {
    if (failure === this.failure) return;
    this.failure = failure;
    this.onFailureChange();
  }

  close() {
    this.#database?.close();
    this.#database = undefined;
  }
}
