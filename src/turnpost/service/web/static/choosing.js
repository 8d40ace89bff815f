// Choosing a move on the board, by its own controls or the usual ones. Shared by play and Try again.

import { isInView, scrollFeltTo } from "./frame.js";
import { closeChooser, offerAsButtons, offerOnBoard } from "./offers.js";

const byId = (id) => document.getElementById(id);
const read = (id) => JSON.parse(byId(id)?.textContent ?? "null");
const panelsWithChoices = () => [...document.querySelectorAll(".panel:has(svg [tabindex])")];

const { script } = read("state");
const ownScript = script ? await import(script) : null;

let mounted = new AbortController();
let untargeted; // The offers that have nothing to click on the board, and how to choose one.
let tray; // For the board's own controls. It outlasts the dock, which is redrawn more often.
let leading; // The id of the panel that the present decision is about.

export const keyPanels = () => read("state").keyPanels.map((id) => byId(`panel-${id}`));

/** Give the board its controls, which call `choose` with a move. */
export function mountBoard(choose) {
  mounted.abort();
  mounted = new AbortController();
  closeChooser();
  const [root, { signal }] = [byId("panels"), mounted];
  const offers = (read("offers") ?? []).map(([move, effect, targets]) => ({ move, effect, targets }));
  tray = Object.assign(document.createElement("div"), { id: "tray", className: "contents" });
  const handled = new Set(root && ownScript?.mount({ root, offers, choose, signal, tray }));
  const rest = offers.filter(({ move }) => !handled.has(move));
  untargeted = { offers: root ? offerOnBoard(root, rest, choose, signal) : [], choose };
}

export function markChoicesInIndex() {
  const ids = panelsWithChoices().map(({ id }) => `#${id}`);
  for (const link of byId("index").children) link.classList.toggle("has-choices", ids.includes(link.hash));
}

/** Show the panel to act on, and what goes with it. A player who is busy on another is left there. */
export function showChoices({ afresh = false } = {}) {
  const [lit, key] = [panelsWithChoices(), keyPanels()];
  const [before, panel] = [leading, key.find((one) => lit.includes(one)) ?? lit[0]];
  leading = panel?.id;
  if (!panel) return;
  const own = document.querySelector(".place:has(.you) a");
  if (afresh || leading !== before || !lit.some(isInView)) scrollFeltTo(panel, own && byId(own.hash.slice(1)), ...key, ...lit);
}

export function fillDock() {
  if (byId("tray") !== tray) byId("tray")?.replaceWith(tray);
  offerAsButtons(byId("untargeted"), untargeted.offers, untargeted.choose);
}
