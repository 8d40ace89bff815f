// Finding one's way about the table: its drawers, and which panels are on screen.

import { shutOnBack } from "./trail.js";

const table = document.querySelector(".table");
const felt = document.getElementById("felt");
const index = document.getElementById("index");
const MARGIN = 4; // pixels
const ARROW = 28; // pixels

const openedDrawer = () => table.querySelector(".drawer[open]");
const openedSheet = () => document.querySelector("dialog[open]");
const drawersCoverBoard = () => getComputedStyle(table).getPropertyValue("--drawer").trim() === "board";

/** Open the drawer that holds the element with this id. */
function openDrawer(id) {
  const wanted = document.getElementById(id);
  for (let fold = wanted.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
  wanted.scrollIntoView({ block: "nearest" });
  wanted.closest(".drawn").focus({ preventScroll: true });
}

function shutDrawer() {
  const drawer = openedDrawer();
  if (!drawer) return;
  if (drawer.contains(document.activeElement)) drawer.querySelector("summary").focus();
  drawer.open = false;
}

export function uncoverBoard() {
  if (drawersCoverBoard()) shutDrawer();
}

export function isInView(element) {
  const [{ top, bottom }, view] = [element, felt].map((part) => part.getBoundingClientRect());
  return top >= view.top - 1 && bottom <= view.bottom + 1;
}

/** Scroll to the first of `elements`, and to as many of the others as fit on the felt with it. */
export function scrollFeltTo(...elements) {
  const view = felt.getBoundingClientRect();
  const [first, ...others] = elements.filter(Boolean).map((element) => element.getBoundingClientRect());
  if (!first) return;
  let { top, bottom } = first;
  for (const other of others) {
    const wider = [Math.min(top, other.top), Math.max(bottom, other.bottom)];
    if (wider[1] - wider[0] <= view.height - MARGIN) [top, bottom] = wider;
  }
  if (top >= view.top - 1 && bottom <= view.bottom + 1) return;
  // What fills most of the felt looks best at its top. Anything smaller moves no more than it must.
  const atTop = top < view.top || bottom - top > view.height / 2;
  felt.scrollTop += atTop ? top - view.top - MARGIN : bottom - view.bottom + MARGIN;
}

/** As `scrollFeltTo`, for what the player has asked to see: a drawer in the way is shut. */
function bringIntoView(...elements) {
  uncoverBoard();
  scrollFeltTo(...elements);
}

/** Mark in the index the panels that are mostly on screen. */
function markIndex() {
  const view = felt.getBoundingClientRect();
  for (const link of index.children) {
    const { top, bottom, height } = document.getElementById(link.hash.slice(1)).getBoundingClientRect();
    const shown = Math.min(bottom, view.bottom) - Math.max(top, view.top);
    link.ariaCurrent = shown > Math.min(height, view.height) / 2 ? "true" : null;
  }
  const first = index.querySelector("[aria-current]");
  if (!first) return;
  const [left, right] = [first.offsetLeft, first.offsetLeft + first.offsetWidth];
  const hidden = left < index.scrollLeft || right > index.scrollLeft + index.clientWidth;
  if (right <= index.clientWidth) index.scrollLeft = 0;
  else if (hidden) index.scrollLeft = (left + right - index.clientWidth) / 2;
  markEnds();
}

/** An arrow at an end of the index tells of links beyond it, and whether one of them has choices. */
function markEnds() {
  const { left, right } = index.getBoundingClientRect();
  const isBeyond = { before: (box) => box.left < left - 1, after: (box) => box.right > right + 1 };
  for (const [end, test] of Object.entries(isBeyond)) {
    const links = [...index.children].filter((link) => test(link.getBoundingClientRect()));
    index.dataset[end] = links.some((link) => link.matches(".has-choices")) ? "choices" : links.length ? "more" : "";
  }
}

index.addEventListener("scroll", markEnds, { passive: true });
new MutationObserver(markEnds).observe(index, { subtree: true, attributeFilter: ["class"] });
index.addEventListener("click", ({ target, offsetX }) => {
  const { clientWidth } = index;
  if (target === index && Math.abs(offsetX - clientWidth / 2) > clientWidth / 2 - ARROW) {
    index.scrollLeft += (offsetX < ARROW ? -0.6 : 0.6) * clientWidth;
  }
});

// These links work without a script too, but then each leaves an entry in the browser's history.
table.addEventListener("click", (event) => {
  if (event.target.closest(".shut")) return shutDrawer();
  const link = event.target.closest("a[href^='#']");
  const wanted = link && document.getElementById(link.hash.slice(1));
  if (!wanted) return;
  event.preventDefault();
  if (wanted.closest(".drawer")) return openDrawer(wanted.id);
  bringIntoView(wanted);
  wanted.tabIndex = -1;
  wanted.focus({ preventScroll: true });
  if (!matchMedia("(prefers-reduced-motion)").matches) wanted.animate({ opacity: [0.4, 1] }, 350);
});

document.addEventListener("click", ({ target }) => {
  if (target.matches("dialog")) target.close(); // Only its backdrop is the dialog itself.
});

document.addEventListener("keydown", ({ key, isComposing }) => {
  // While Japanese or Chinese is being typed, Escape only drops the word.
  if (key === "Escape" && !isComposing && !openedSheet()) shutDrawer();
});

shutOnBack(() => openedSheet() ?? openedDrawer(), () => (openedSheet() ? openedSheet().close() : shutDrawer()));

const linkedTo = table.querySelector(".drawer :target");
if (linkedTo) openDrawer(linkedTo.id);

felt.addEventListener("scroll", markIndex, { passive: true });
for (const part of [felt, index]) new ResizeObserver(markIndex).observe(part);
new MutationObserver(markIndex).observe(document.getElementById("board"), { childList: true });
