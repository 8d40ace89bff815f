// The replay's slider, arrow keys and autoplay, and a watcher's new moves. The server draws every position.

import { timeToRead } from "./changes.js";
import { followChanges } from "./following.js";
import { uncoverBoard } from "./frame.js";
import { keepChecking } from "./polling.js";
import { complain, fetchPage, reasonIn, showRegions } from "./regions.js";
import { stayAt } from "./trail.js";

const KEYS = { ArrowLeft: "previous", ArrowRight: "next", Home: "first", End: "last" };

const main = document.querySelector("main");
const slider = document.getElementById("slider");
const autoplay = document.getElementById("autoplay");
const list = document.getElementById("moves");

const panelOrder = [...main.querySelectorAll(".panel")].map(({ id }) => id);

let stops = slider.form.dataset.stops.split(" ");
let shown = slider.valueAsNumber;
let playing = false;
let timer = null;

function addressOf(step, more = {}) {
  const url = new URL(slider.form.dataset.address, location);
  for (const pair of Object.entries({ at: stops[step], ...more })) url.searchParams.set(...pair);
  return url;
}

/** Fetch one position at a time, skipping those that the slider has already passed. */
async function go(step) {
  slider.value = step;
  if (main.hasAttribute("aria-busy")) return;
  main.setAttribute("aria-busy", "true");
  try {
    while (shown !== slider.valueAsNumber) {
      const wanted = slider.valueAsNumber;
      const { page } = await fetchPage(addressOf(wanted, { frame: "yes" }));
      if (!page?.getElementById("told")) {
        stop();
        return complain(reasonIn(page));
      }
      keepPanelsInPlace(page);
      showRegions(page);
      followChanges();
      shown = wanted;
    }
    stayAt(addressOf(shown));
    markInList();
    if (playing) waitAndAdvance();
  } finally {
    main.removeAttribute("aria-busy");
  }
}

/** A board puts first what matters most at each move, which would make a replay jump about. */
function keepPanelsInPlace(page) {
  const panels = panelOrder.flatMap((id) => page.getElementById(id) ?? []);
  page.getElementById("panels").prepend(...panels);
}

function markInList() {
  list.querySelector("[aria-current]")?.removeAttribute("aria-current");
  const link = list.querySelector(`[data-seq="${stops[shown]}"]`);
  link.setAttribute("aria-current", "step");
  list.scrollTop = link.offsetTop - list.clientHeight / 2;
}

function jump(where) {
  const now = slider.valueAsNumber;
  stop();
  go({ first: 0, previous: now - 1, next: now + 1, last: stops.length - 1 }[where]);
}

function stop() {
  clearTimeout(timer);
  playing = false;
  autoplay.textContent = autoplay.dataset.play;
}

function waitAndAdvance() {
  if (shown === stops.length - 1) stop();
  else timer = setTimeout(() => go(shown + 1), timeToRead(document.getElementById("told")));
}

/** Add the moves made since. Somebody who is looking at the latest is taken along. */
async function catchUp() {
  const { dataset } = slider.form;
  if (!dataset.pulse) return false;
  const answer = await fetchPage(dataset.pulse, { redirect: "manual" });
  if (!answer.ok || answer.page.body.textContent === dataset.version) return false;
  const { page } = await fetchPage(dataset.address);
  const fresh = page?.getElementById("slider");
  if (!fresh || main.hasAttribute("aria-busy")) return true;
  const [seq, following] = [Number(stops[shown]), shown === stops.length - 1];
  Object.assign(dataset, { pulse: "" }, fresh.form.dataset);
  stops = dataset.stops.split(" ");
  slider.max = fresh.max;
  document.getElementById("stops").replaceChildren(...page.getElementById("stops").childNodes);
  // An undo may have taken away the move that is shown.
  shown = stops.indexOf(String(seq));
  clearTimeout(timer);
  await go(following ? stops.length - 1 : stops.findLastIndex((each) => Number(each) <= seq));
  return true;
}

autoplay.addEventListener("click", () => {
  if (playing) return stop();
  autoplay.textContent = autoplay.dataset.pause;
  playing = true;
  go(shown === stops.length - 1 ? 0 : shown + 1);
});

// A list that is shut has no size, and cannot be scrolled.
list.closest("details").addEventListener("toggle", markInList);

slider.addEventListener("input", () => {
  stop();
  go(slider.valueAsNumber);
});

main.addEventListener("change", ({ target }) => target.closest("#viewpoint")?.submit());

main.addEventListener("click", (event) => {
  const link = event.target.closest("[data-go], [data-seq]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (link.dataset.go) return jump(link.dataset.go);
  stop();
  go(stops.indexOf(link.dataset.seq));
  uncoverBoard();
});

document.addEventListener("keydown", (event) => {
  const modified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
  if (!(event.key in KEYS) || modified || event.target.matches("input:not([type=checkbox]), select")) return;
  event.preventDefault();
  jump(KEYS[event.key]);
});

markInList();
followChanges();
if (slider.form.dataset.pulse) keepChecking(catchUp);
main.dataset.ready = "";
