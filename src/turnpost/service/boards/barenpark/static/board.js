// Placing a tile and adding an area: the two moves of Bärenpark that one click cannot make.
// No rule is known here. A position is legal if, and only if, the server has offered it.

import { Page } from "./page.js";
import { Placing } from "./placing.js";

export function mount({ root, offers, choose, signal, tray }) {
  const park = root.querySelector("[data-park]");
  const placements = offers.filter(({ move }) => move.startsWith("place "));
  const areas = offers.filter(({ move }) => move.startsWith("area "));
  if (!park) return [];
  const page = new Page(root, park, tray, signal);
  if (placements.length) new Placing(page, placements, choose).listen();
  if (areas.length) addingAnArea(page, areas, choose);
  return [...placements, ...areas].map(({ move }) => move);
}

/** A pile and a site, in either order. */
function addingAnArea(page, offers, choose) {
  const choices = [0, 1].map((part) => [...new Set(offers.map(({ targets }) => targets[part]))]);
  const chosen = [null, null];
  page.addControls("For an area, pick a pile and a site by your park.");

  function select(part, key) {
    chosen[part] = key;
    for (const other of choices[part]) page.target(other).setAttribute("aria-pressed", other === key);
  }

  function press(part, key, { byKey }) {
    select(part, key);
    const offer = offers.find(({ targets }) => targets.every((target, at) => target === chosen[at]));
    if (offer) return choose(offer.move);
    page.say(`${page.target(key).getAttribute("aria-label")}. Now pick a ${part ? "pile" : "site"}.`);
    // On a phone the piles are a screen or two away from the park.
    const next = page.target(choices[1 - part][0]);
    next.ownerSVGElement.scrollIntoView({ block: "nearest" });
    if (byKey) next.focus();
  }

  choices.forEach((keys, part) => {
    for (const key of keys) page.pressable(page.target(key), (how) => press(part, key, how));
  });
  if (choices[0].length === 1) select(0, choices[0][0]);
}
