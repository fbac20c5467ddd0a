"use strict";
const details = document.getElementById("details");
const search = document.getElementById("search");
const found = document.getElementById("found");
const sections = [...document.querySelectorAll("section")];
const grids = new Map();
const MOST_FOUND = 300;
const MOST_ZOOM = 8;

function element(name, text, properties = {}) {
  return Object.assign(document.createElement(name), { textContent: text }, properties);
}

// Maps

function gridOf(figure) {
  if (!grids.has(figure)) grids.set(figure, JSON.parse(figure.dataset.grid ?? "null"));
  return grids.get(figure);
}

// Turns a y into a row of the picture, and back.
const flipped = (grid, y) => (grid.firstRow === "south" ? grid.height - 1 - y : y);
// Odd columns of hexagons lie lower.
const drop = (grid, x) => (grid.hexagons ? (x % 2) / 2 : 0);

function outline(figure, name, x, y) {
  const grid = gridOf(figure);
  const svg = figure.querySelector("svg");
  const box = document.querySelector(`rect.${name}`) ?? document.createElementNS(svg.namespaceURI, "rect");
  const place = { x: grid.margin + x * grid.cell, y: grid.margin + (flipped(grid, y) + drop(grid, x)) * grid.tall };
  for (const [key, value] of Object.entries({ class: name, width: grid.cell, height: grid.tall, ...place })) {
    box.setAttribute(key, value);
  }
  if (box.parentNode !== svg) svg.append(box);
  return box;
}

function describe(figure, x, y) {
  const grid = gridOf(figure);
  const name = grid.firstRow === "south" ? `${y}N ${x}E` : `x${x} y${y}`;
  const things = figure.querySelector(`[data-at="${x},${y}"]`)?.textContent;
  details.textContent = [name, things, grid.words[grid.squares[y * grid.width + x]]].filter(Boolean).join("\n\n");
}

function point(event) {
  const figure = event.currentTarget;
  const grid = gridOf(figure);
  if (!grid) {
    if (event.target.matches(".hit")) details.textContent = event.target.textContent;
    return;
  }
  const toPicture = figure.querySelector("svg").getScreenCTM().inverse();
  const at = new DOMPoint(event.clientX, event.clientY).matrixTransform(toPicture);
  const column = Math.floor((at.x - grid.margin) / grid.cell);
  const row = Math.floor((at.y - grid.margin) / grid.tall - drop(grid, column));
  if (column < 0 || row < 0 || column >= grid.width || row >= grid.height) return;
  // On a large map, a place's area is larger than its square.
  const [x, y] = event.target.dataset.at?.split(",").map(Number) ?? [column, flipped(grid, row)];
  outline(figure, "cursor", x, y);
  describe(figure, x, y);
}

// The middle of the view stays where it is.
function zoom(figure, factor) {
  const svg = figure.querySelector("svg");
  const before = svg.getBoundingClientRect().width;
  const fitting = Math.min(figure.clientWidth, svg.width.baseVal.value);
  const width = Math.min(before * factor, fitting * MOST_ZOOM);
  const [x, y] = [figure.scrollLeft + figure.clientWidth / 2, figure.scrollTop + figure.clientHeight / 2];
  const isZoomed = figure.classList.toggle("zoomed", width > fitting * 1.01);
  svg.style.width = isZoomed ? `${width}px` : "";
  figure.scrollTo((x * width) / before - figure.clientWidth / 2, (y * width) / before - figure.clientHeight / 2);
}

for (const figure of document.querySelectorAll("figure")) {
  figure.addEventListener("pointermove", point);
  figure.addEventListener("pointerdown", point);
  const buttons = element("div", "", { className: "zoom" });
  buttons.append(element("button", "Zoom in", { onclick: () => zoom(figure, 2) }));
  buttons.append(element("button", "Zoom out", { onclick: () => zoom(figure, 0.5) }));
  figure.before(buttons);
}

// Tables

function sort(heading) {
  const rising = heading.ariaSort !== "ascending";
  for (const other of heading.parentNode.children) other.ariaSort = null;
  heading.ariaSort = rising ? "ascending" : "descending";
  const body = heading.closest("table").tBodies[0];
  const collator = new Intl.Collator("en", { numeric: true });
  const key = (row) => row.cells[heading.cellIndex].textContent;
  const compare = (a, b) => (Number.isNaN(a - b) ? collator.compare(a, b) : a - b);
  // Empty cells stay at the end.
  const order = (a, b) => (!a || !b ? !a - !b : compare(a, b) * (rising ? 1 : -1));
  body.append(...[...body.rows].toSorted((a, b) => order(key(a), key(b))));
}

// Searching

let entries = null;

function entryOf(thing) {
  const section = thing.closest("section");
  const parts = thing.matches("h1") ? [thing] : [...thing.childNodes];
  const shown = parts.filter((part) => !part.matches?.(".place, .raw, .mentions") && !part.querySelector?.(".mentions"));
  const text = shown.map((part) => part.textContent).join(" ").replaceAll(/\s+/g, " ").trim();
  return { thing, section, text, folded: text.toLowerCase() };
}

function resultOf({ thing, section, text, folded }, word, index) {
  if (!thing.matches("h1")) thing.id ||= `entry-${index}`;
  const at = folded.indexOf(word);
  const start = Math.max(0, at - 60);
  const item = element("li", "");
  const href = thing.querySelector("a.square")?.hash ?? `#${thing.id || section.id}`;
  item.append(element("a", section.querySelector("h1").textContent, { href }), " ", start > 0 ? "…" : "");
  item.append(text.slice(start, at), element("mark", text.slice(at, at + word.length)));
  item.append(text.slice(at + word.length, at + 160), text.length > at + 160 ? "…" : "");
  return item;
}

function find(query) {
  const things = "section:not(#found) > h1, tbody > tr, section:not(#found) > :is(ol, ul) > li, details > ul > li";
  entries ??= [...document.querySelectorAll(things)].map(entryOf);
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  const matches = [...entries.entries()].filter(([, { folded }]) => words.every((word) => folded.includes(word)));
  const shown = words.length > 0 ? matches.slice(0, MOST_FOUND) : [];
  const more = matches.length > shown.length && shown.length > 0 ? `, of which the first ${MOST_FOUND} are shown` : "";
  found.querySelector("h1").textContent = words.length > 0 ? `Found ${matches.length}${more}` : "Type what to look for";
  found.querySelector("ul").replaceChildren(...shown.map(([index, entry]) => resultOf(entry, words[0], index)));
}

search.addEventListener("input", () => {
  // A search is one step of the history, however many keys it took.
  history[found.matches(".current") ? "replaceState" : "pushState"](null, "", `#found/${encodeURIComponent(search.value)}`);
  show();
});

// What the address names

function show() {
  const [id, detail = ""] = location.hash.slice(1).split("/");
  const thing = document.getElementById(id);
  const current = thing?.closest("section") ?? sections[0];
  for (const section of sections) section.classList.toggle("current", section === current);
  for (const link of document.querySelectorAll("nav a")) link.classList.toggle("current", link.hash === `#${current.id}`);
  for (const copy of current.querySelectorAll("img[data-copy]:not([src])")) {
    copy.src = document.querySelector(`[id="${copy.dataset.copy}"] img`).src;
  }
  document.querySelector("rect.mark")?.remove();
  document.querySelector(".chosen")?.classList.remove("chosen");
  document.body.classList.toggle("mapped", current.querySelector("figure") !== null);
  scrollTo(0, 0);
  const figure = current.querySelector("figure[data-grid]");
  if (current === found) {
    search.value = new URLSearchParams(`words=${detail}`).get("words");
    find(search.value);
  } else if (figure && /^\d+,\d+$/.test(detail)) {
    const [x, y] = detail.split(",").map(Number);
    outline(figure, "mark", x, y).scrollIntoView({ block: "nearest", inline: "nearest" });
    describe(figure, x, y);
  } else if (thing && thing !== current && current.contains(thing)) {
    thing.closest("details")?.setAttribute("open", "");
    thing.classList.add("chosen");
    thing.scrollIntoView({ block: "center" });
    scrollTo(0, scrollY);
  }
}

document.addEventListener("click", (event) => {
  const heading = event.target.closest(".records th");
  if (heading) sort(heading);
  // A link to the address on view changes nothing, so nothing else would notice it.
  if (event.target.closest("a")?.getAttribute("href") === location.hash) {
    event.preventDefault();
    show();
  }
});
addEventListener("hashchange", show);
show();
