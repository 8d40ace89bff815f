// A game's page. Its links and forms work as they are; this follows them without a reload.

import { fillDock, markChoicesInIndex, mountBoard, showChoices } from "./choosing.js";
import { uncoverBoard } from "./frame.js";
import { countNews, openNews } from "./news.js";
import { playWhatIsNew, stopPlayback } from "./playback.js";
import { keepChecking } from "./polling.js";
import { complain, fetchPage, forget, reasonIn, showRegions } from "./regions.js";
import { followHistory, stayAt, walkTo } from "./trail.js";

const main = document.querySelector("main");
const byId = (id) => document.getElementById(id);
const read = (id) => JSON.parse(byId(id)?.textContent ?? "null");
const botIsThinking = () => read("state").thinking;
const busy = () => main.hasAttribute("aria-busy");

const ownPath = new URL(read("state").address, location).pathname;

let travelled = false; // Whether Back or Forward was pressed while a request was under way.
let requests = 0;
let pressing = false;

function choose(move) {
  const { address, seq } = read("state");
  const url = new URL(address, location);
  url.searchParams.set("add", move);
  url.searchParams.set("begun", seq);
  follow(url);
}

/** What wants an answer, and the ending, come before the board. */
function showCalls() {
  const any = byId("calls").childElementCount > 0;
  if (any) byId("felt").scrollTop = 0;
  return any;
}

/** Return whether there is anything new to see on the felt. */
function show(page, spent) {
  stopPlayback();
  const changed = showRegions(page, spent);
  const redrawn = changed.includes("board");
  if (redrawn) mountBoard(choose);
  fillDock();
  markChoicesInIndex();
  countNews();
  const called = changed.includes("calls") && showCalls();
  if (redrawn && !called) showChoices();
  return redrawn || called;
}

/** Do what the player asked for. A second click while it is under way is a slip. */
async function follow(address, options, form, { record = walkTo } = {}) {
  if (busy()) return;
  requests += 1;
  main.setAttribute("aria-busy", "true");
  try {
    const { page, ok, status, url } = await fetchPage(address, options);
    if (status === 400 || status === 403 || url?.pathname === "/sign-in") return await renew();
    if (ok && url.pathname !== ownPath) return location.assign(url);
    if (!page?.getElementById("state")) return complain(reasonIn(page));
    forget("messages");
    if (show(page, ok ? form : null)) uncoverBoard();
    if (!travelled) await record(read("state").address);
    if (botIsThinking()) checkSoon();
    else playWhatIsNew();
    if (document.activeElement === document.body) (byId("asked") ?? main).focus({ preventScroll: true });
  } finally {
    main.removeAttribute("aria-busy");
    if (travelled) travel();
  }
}

/** Show the draft that Back or Forward has led to. */
function travel() {
  travelled = busy();
  follow(location.href, {}, null, { record: stayAt });
}

/** The session has ended or changed. Leaving the page would lose whatever is typed on it. */
async function renew() {
  const { page, url } = await fetchPage(read("state").address);
  const words = byId("state").dataset;
  if (page?.getElementById("state")) {
    show(page);
    complain(words.outOfDate);
  } else if (url?.pathname === "/sign-in") {
    const link = Object.assign(document.createElement("a"), { href: url, target: "_blank", textContent: words.signIn });
    const [before, after] = words.signedOut.split("{link}");
    complain(before, link, after);
  } else {
    complain(reasonIn(page));
  }
}

async function catchUp() {
  const [{ version, versionAddress, address }, request] = [read("state"), ++requests];
  // An answer that a later one has overtaken is out of date, and a redraw would swallow a click.
  const undisturbed = () => !busy() && requests === request && !pressing;
  // A train in a tunnel is no reason to bother anybody: the next beat tries again.
  const answer = await fetchPage(versionAddress, { redirect: "manual" });
  if (!answer.ok || answer.page.body.textContent === version) return false;
  const { page } = await fetchPage(address);
  if (page?.getElementById("state") && undisturbed()) {
    show(page);
    stayAt(read("state").address);
    // Each further move of a bot's turn would break the playing off.
    if (!botIsThinking()) playWhatIsNew();
  }
  return true;
}

main.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-draft]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  follow(link.href, {}, link.closest(".asked") && byId("typed")?.form);
});

main.addEventListener("click", ({ target }) => {
  if (target.closest("#open-news")) openNews();
});

main.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (form.getAttribute("method") !== "post") return;
  event.preventDefault();
  const action = submitter?.getAttribute("formaction") ?? form.getAttribute("action");
  follow(action, { method: "POST", body: new FormData(form, submitter) }, form);
});

// Turning a phone, or resizing a window, moves every panel.
let feltWidth = byId("felt").offsetWidth;
new ResizeObserver(([{ target }]) => {
  if (target.offsetWidth === feltWidth) return;
  feltWidth = target.offsetWidth;
  if (!showCalls()) showChoices({ afresh: true });
}).observe(byId("felt"));

addEventListener("pointerdown", () => (pressing = true));
for (const type of ["pointerup", "pointercancel", "contextmenu", "blur"]) {
  addEventListener(type, () => (pressing = false));
}

mountBoard(choose);
fillDock();
markChoicesInIndex();
countNews();
if (!showCalls() && !byId("felt").querySelector(":target")) showChoices();
followHistory(travel);
const checkSoon = keepChecking(catchUp, botIsThinking);
if (!botIsThinking()) playWhatIsNew();
main.dataset.ready = "";
