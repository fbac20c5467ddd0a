// Files that come from the player or from an address, and files that go to the player.

import { Upload } from "./winesap.js";

const LARGEST = 64 << 20;
const MOST_FILES = 100;
const MOST_BYTES = 256 << 20;

/** @param {string} name */
function tooBig(name) {
  return new Error(`${name} is larger than 64 MiB, which no Apple II disk is`);
}

/** @param {File[]} files */
export async function read(files) {
  const shown = files.filter((file) => !file.name.startsWith("."));
  const large = shown.find((file) => file.size > LARGEST);
  if (large) throw tooBig(large.name);
  if (shown.length > MOST_FILES || shown.reduce((sum, file) => sum + file.size, 0) > MOST_BYTES) {
    throw new Error(`Open one game at a time. The limits are ${MOST_FILES} files and 256 MiB`);
  }
  return Promise.all(shown.map(async (file) => new Upload(file.name, new Uint8Array(await file.arrayBuffer()))));
}

/**
 * @param {FileSystemEntry} entry
 * @param {File[]} files
 */
async function collect(entry, files) {
  if (entry.isFile) {
    const file = /** @type {FileSystemFileEntry} */ (entry);
    files.push(await new Promise((resolve, reject) => file.file(resolve, reject)));
    return;
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  /** @returns {Promise<FileSystemEntry[]>} */
  const next = () => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
  for (let entries = await next(); entries.length > 0 && files.length <= MOST_FILES; entries = await next()) {
    for (const inner of entries) await collect(inner, files);
  }
}

/**
 * With those in dropped folders.
 * @param {DataTransfer} transfer
 */
export async function dropped(transfer) {
  // The items are gone once the event is over.
  const items = [...transfer.items].map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  /** @type {File[]} */
  const files = [];
  for (const { entry, file } of items) {
    if (entry?.isDirectory) await collect(entry, files);
    else if (file) files.push(file);
  }
  return read(files);
}

/**
 * It gives no files if the player cancels.
 * @param {{ multiple?: boolean, webkitdirectory?: boolean }} options
 * @returns {Promise<File[]>}
 */
export function choose(options) {
  const input = Object.assign(document.createElement("input"), { type: "file" }, options);
  return new Promise((resolve) => {
    input.onchange = input.oncancel = () => resolve([...(input.files ?? [])]);
    input.click();
  });
}

/**
 * Nothing of the player's goes with the request.
 * @param {string} address
 */
export async function fetched(address) {
  const url = new URL(address, location.href);
  const name = decodeURIComponent(url.pathname.split("/").pop() || "disk");
  const response = await fetch(url, { credentials: "omit" }).catch(() => {
    throw new Error(`${url} cannot be fetched. Its server is out of reach, or does not allow other sites to read it`);
  });
  if (!response.ok || !response.body) throw new Error(`${url} cannot be fetched: its server answers ${response.status}`);
  let size = 0;
  const limit = new TransformStream({
    /** @param {Uint8Array} chunk */
    transform(chunk, stream) {
      size += chunk.length;
      if (size > LARGEST) throw tooBig(name);
      stream.enqueue(chunk);
    },
  });
  const bytes = await new Response(response.body.pipeThrough(limit)).arrayBuffer().catch((error) => {
    throw size > LARGEST ? tooBig(name) : error;
  });
  return new Upload(name, new Uint8Array(bytes));
}

/**
 * An atlas opens in a new tab instead, unless the browser refuses that.
 * @param {string} path
 * @param {Uint8Array} bytes
 */
export function download(path, bytes) {
  const isAtlas = path.endsWith(".html");
  const blob = new Blob([/** @type {BlobPart} */ (bytes)], { type: isAtlas ? "text/html" : "application/octet-stream" });
  const href = URL.createObjectURL(blob);
  // Its address is kept, so that the tab can be reloaded.
  if (isAtlas && open(href)) return;
  Object.assign(document.createElement("a"), { href, download: path.split("/").pop() }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
