// Placing a tile and adding an area: the two moves of Bärenpark that one click cannot make.
// No rule is known here. A position is legal if, and only if, the server has offered it.

const SVG = "http://www.w3.org/2000/svg";
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const DRAG_STARTS_AT = 8; // pixels
const CLEAR_OF_FINGER = 28; // pixels

export function mount({ root, offers, choose, signal }) {
  const park = root.querySelector("[data-park]");
  const placements = offers.filter(({ move }) => move.startsWith("place "));
  const areas = offers.filter(({ move }) => move.startsWith("area "));
  if (!park) return [];
  const page = new Page(root, park, signal);
  if (placements.length) new Placing(page, placements, choose).listen();
  if (areas.length) addingAnArea(page, areas, choose);
  return [...placements, ...areas].map(({ move }) => move);
}

// Shapes are lists of [x, y].

const shifted = (cells, [east, south]) => cells.map(([x, y]) => [x + east, y + south]);
const turned = (cells) => cells.map(([x, y]) => [-y, x]);
const flipped = (cells) => cells.map(([x, y]) => [-x, y]);
const distance = ([x, y], [u, v]) => Math.abs(x - u) + Math.abs(y - v);
const includes = (cells, cell) => cells.some((other) => distance(cell, other) === 0);
const same = (cells, others) => cells.every((cell) => includes(others, cell));

/** The cell by which a tile is held: its most central, then the first in reading order. */
function grip(cells) {
  const remoteness = (cell) => cells.reduce((sum, other) => sum + distance(cell, other), 0);
  return [...cells].sort((a, b) => remoteness(a) - remoteness(b) || a[1] - b[1] || a[0] - b[0])[0];
}

function heldAt(cells, [x, y]) {
  const [u, v] = grip(cells);
  return shifted(cells, [x - u, y - v]);
}

/** The panels, and the controls that are added under the viewer's park. */
class Page {
  constructor(root, park, signal) {
    Object.assign(this, { root, park, signal, svg: park.ownerSVGElement });
    [this.across, this.down] = park.dataset.park.split(" ").map(Number);
    this.plots = [...park.querySelectorAll("[data-cell]")].map((plot) => ({
      name: plot.dataset.cell,
      icon: plot.dataset.icon,
      at: plot.dataset.at.split(" ").map(Number),
      printed: [...plot.querySelectorAll(":scope > :not(rect)")],
    }));
  }

  on(element, type, listener) {
    element.addEventListener(type, listener, { signal: this.signal, passive: false });
  }

  target(key) {
    return this.root.querySelector(`[data-target="${key}"]`);
  }

  plotAt(cell) {
    return this.plots.find(({ at }) => distance(at, cell) === 0);
  }

  cellUnder(clientX, clientY) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.park.getScreenCTM().inverse());
    return [Math.floor(x / this.across), Math.floor(y / this.down)];
  }

  /** Make a part of a drawing behave as a toggle button. */
  pressable(element, press) {
    element.classList.add("park-choice");
    setAttributes(element, { role: "button", tabindex: 0, "aria-pressed": false });
    this.on(element, "click", () => press({ byKey: false }));
    this.on(element, "keydown", (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      press({ byKey: true });
    });
  }

  draw(tag, attributes, parent = this.park) {
    return parent.appendChild(setAttributes(document.createElementNS(SVG, tag), attributes));
  }

  /** Add a row of buttons, each given as [label, key, action], and a line for `say`. */
  addControls(hint, actions = []) {
    this.controls = setAttributes(document.createElement("div"), { class: "park-controls" });
    const buttons = actions.map(([label, key, action]) => {
      const button = document.createElement("button");
      setAttributes(button, { type: "button", "aria-keyshortcuts": key }).textContent = label;
      this.on(button, "click", action);
      return button;
    });
    this.status = setAttributes(document.createElement("p"), { role: "status" });
    this.status.textContent = hint;
    this.controls.append(...buttons, this.status);
    this.svg.after(this.controls);
    this.signal.addEventListener("abort", () => this.controls.remove());
    return buttons;
  }

  say(sentence) {
    if (this.status.textContent !== sentence) this.status.textContent = sentence;
  }
}

function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

/** The tile in the air, and the marks on the cells where it may land. */
class Overlay {
  constructor(page) {
    this.page = page;
    this.marks = page.draw("g", { class: "park-marks" });
    this.ghost = page.draw("g", { class: "park-ghost" });
    // These two are changed and never replaced: a drag would end with the element that it began on.
    this.body = page.draw("path", { class: "body" }, this.ghost);
    this.edge = page.draw("path", { class: "edge" }, this.ghost);
    this.notes = page.draw("g", { class: "notes" }, this.ghost);
  }

  /** A full dot where the tile fits as it lies, a ring where it must be turned or flipped. */
  mark(asItLies, anyWay) {
    const { across, down, plots } = this.page;
    this.marks.replaceChildren();
    for (const { at } of plots.filter((plot) => includes(anyWay, plot.at))) {
      const [x, y] = [at[0] * across, at[1] * down];
      const fits = includes(asItLies, at);
      const r = Math.max(2.2, across / 14);
      if (fits) this.page.draw("rect", { x, y, width: across, height: down }, this.marks);
      const dot = { cx: x + across - r - 2, cy: y + down - r - 2, r, class: fits ? "full" : "" };
      this.page.draw("circle", dot, this.marks);
    }
  }

  show(cells, colour, move) {
    const { across, down } = this.page;
    const corner = (x, y) => `M${x * across} ${y * down}`;
    const squares = cells.map(([x, y]) => `${corner(x, y)}h${across}v${down}h${-across}z`);
    const edges = cells.flatMap(([x, y]) => [
      includes(cells, [x, y - 1]) ? "" : `${corner(x, y)}h${across}`,
      includes(cells, [x, y + 1]) ? "" : `${corner(x, y + 1)}h${across}`,
      includes(cells, [x - 1, y]) ? "" : `${corner(x, y)}v${down}`,
      includes(cells, [x + 1, y]) ? "" : `${corner(x + 1, y)}v${down}`,
    ]);
    setAttributes(this.body, { d: squares.join(""), fill: colour });
    setAttributes(this.edge, { d: edges.join("") });
    setAttributes(this.ghost, { "data-move": move ?? "" }).classList.toggle("refused", !move);
    this.notes.replaceChildren();
    for (const cell of cells) this.annotate(cell, Boolean(move));
  }

  /** Light up the icons that the tile would cover, or cross out the cells that it cannot. */
  annotate(cell, legal) {
    const { across, down } = this.page;
    const plot = this.page.plotAt(cell);
    const [x, y, arm] = [(cell[0] + 0.5) * across, (cell[1] + 0.5) * down, across / 5];
    if (legal && plot.icon) {
      const [width, height] = [across - 6, down - 6];
      this.page.draw("rect", { x: x - width / 2, y: y - height / 2, width, height, rx: 7 }, this.notes);
    } else if (!legal && (!plot || plot.icon === "pit")) {
      const d = `M${x - arm} ${y - arm}l${2 * arm} ${2 * arm}m0 ${-2 * arm}l${-2 * arm} ${2 * arm}`;
      this.page.draw("path", { d, class: "cross" }, this.notes);
    }
    if (legal) this.notes.append(...plot.printed.map((part) => part.cloneNode(true)));
  }
}

class Placing {
  constructor(page, offers, choose) {
    Object.assign(this, { page, choose, overlay: new Overlay(page) });
    const at = new Map(page.plots.map((plot) => [plot.name, plot.at]));
    this.offers = offers.map((offer) => ({
      ...offer,
      card: page.target(offer.targets[0]),
      cells: offer.move.split(" ").slice(1).map((name) => at.get(name)),
    }));
    this.cards = [...new Set(this.offers.map(({ card }) => card))];
    this.shown = false;
  }

  listen() {
    const { page } = this;
    const hint = matchMedia("(hover: none)").matches
      ? "Pick a tile, tap or drag it into place, then press Place."
      : "Pick a tile and click where it goes. R turns it, F flips it.";
    this.actions = [
      ["Turn", "R", () => this.reorient(turned)],
      ["Flip", "F", () => this.reorient(flipped)],
      ["Next spot", "N", () => this.nextSpot()],
      ["Place", "Enter", () => this.place()],
    ];
    this.placeButton = page.addControls(hint, this.actions).at(-1);
    for (const card of page.svg.querySelectorAll("[data-target^='hand-']")) this.offerCard(card);
    this.listenToKeys();
    this.listenToMouse();
    this.listenToFinger();
    this.pick(this.cards[0]);
  }

  offerCard(card) {
    if (!this.cards.includes(card)) return card.classList.add("park-idle");
    this.page.pressable(card, ({ byKey }) => {
      const again = card === this.card && this.shown;
      this.shown = true;
      if (again && !byKey) this.reorient(turned);
      else this.pick(card);
      if (byKey) this.page.park.focus();
    });
  }

  listenToKeys() {
    const { page } = this;
    const label = "Your park. Arrow keys move the tile, R turns it, F flips it, N finds the next legal spot and Enter places it.";
    setAttributes(page.park, { tabindex: 0, role: "application", "aria-label": label });
    page.on(page.park, "keydown", (event) => {
      if (event.key in ARROWS) this.nudge(ARROWS[event.key]);
      else if (event.key === "Enter" || event.key === " ") this.place();
      else return;
      event.preventDefault();
    });
    page.on(document, "keydown", (event) => {
      const typing = event.target.matches("input, textarea, select");
      const near = [page.svg, page.controls].some((part) => part.matches(":hover, :focus-within"));
      if (typing || !near || event.ctrlKey || event.metaKey || event.altKey) return;
      this.actions.find(([, key]) => key === event.key.toUpperCase())?.[2]();
    });
  }

  listenToMouse() {
    const { page } = this;
    let hovered = null;
    page.on(page.park, "pointerdown", (event) => (this.byMouse = event.pointerType === "mouse"));
    page.on(page.park, "pointerleave", () => (hovered = null));
    page.on(page.park, "pointermove", (event) => {
      const cell = page.cellUnder(event.clientX, event.clientY);
      if (event.pointerType !== "mouse" || (hovered && distance(cell, hovered) === 0)) return;
      hovered = cell;
      if (page.plotAt(cell)) this.pointAt(cell, this.asItLies());
    });
    page.on(page.park, "click", (event) => {
      const cell = page.cellUnder(event.clientX, event.clientY);
      // Only a mouse shows the result before the click. A finger just moves the tile.
      if (this.byMouse && this.offer() && includes(this.cells, cell)) this.place();
      else if (page.plotAt(cell)) this.pointAt(cell, this.asItLies(), this.spots);
    });
    page.on(page.park, "contextmenu", (event) => {
      event.preventDefault();
      if (this.byMouse) this.reorient(turned);
    });
  }

  /** Only a touch that begins on the tile drags it; any other scrolls the page as usual. */
  listenToFinger() {
    const { page, overlay } = this;
    let start = null;
    page.on(overlay.ghost, "touchstart", (event) => (start = event.targetTouches[0]));
    page.on(overlay.ghost, "touchmove", (event) => {
      if (event.touches.length > 1) return;
      event.preventDefault();
      const { clientX, clientY } = event.touches[0];
      if (start && Math.hypot(clientX - start.clientX, clientY - start.clientY) < DRAG_STARTS_AT) return;
      start = null;
      const [x, y] = page.cellUnder(clientX, clientY - CLEAR_OF_FINGER);
      const lowest = Math.max(...heldAt(this.cells, [0, 0]).map((cell) => cell[1]));
      this.moveTo(heldAt(this.cells, [x, y - lowest]));
    });
  }

  pick(card) {
    this.card = card;
    this.spots = this.offers.filter((offer) => offer.card === card);
    for (const other of this.cards) other.setAttribute("aria-pressed", other === card);
    this.cells = this.spots[0].cells;
    this.redraw();
  }

  offer() {
    return this.shown ? this.spots.find(({ cells }) => same(cells, this.cells)) : undefined;
  }

  asItLies() {
    return this.spots.filter(({ cells }) => same(cells, heldAt(this.cells, grip(cells))));
  }

  /** Snap to the nearest spot that covers `cell`, from the first list that has one. */
  pointAt(cell, ...lists) {
    const nearest = lists.flatMap((spots) =>
      spots
        .filter(({ cells }) => includes(cells, cell))
        .sort((a, b) => distance(grip(a.cells), cell) - distance(grip(b.cells), cell)),
    );
    this.moveTo(nearest[0]?.cells ?? heldAt(this.cells, cell));
    this.pointed = cell;
  }

  reorient(change) {
    const cell = this.pointed ?? grip(this.cells);
    this.cells = heldAt(change(this.cells), cell);
    this.pointAt(cell, this.asItLies());
  }

  nudge(step) {
    this.moveTo(this.shown ? shifted(this.cells, step) : this.cells);
  }

  nextSpot() {
    const next = (this.spots.indexOf(this.offer()) + 1) % this.spots.length;
    this.moveTo(this.spots[next].cells);
  }

  /** The tile may hang over the edge, but its grip stays within the span of the free cells. */
  moveTo(cells) {
    const held = grip(cells).map((value, axis) => {
      const values = this.page.plots.map(({ at }) => at[axis]);
      return Math.min(Math.max(value, Math.min(...values)), Math.max(...values));
    });
    Object.assign(this, { cells: heldAt(cells, held), shown: true, pointed: null });
    this.redraw();
  }

  place() {
    const offer = this.offer();
    if (offer) this.choose(offer.move);
    else this.moveTo(this.cells);
  }

  redraw() {
    const cellsOf = (spots) => spots.flatMap(({ cells }) => cells);
    const offer = this.offer();
    this.overlay.mark(cellsOf(this.asItLies()), cellsOf(this.spots));
    this.placeButton.disabled = !offer;
    if (!this.shown) return;
    this.overlay.show(this.cells, this.card.querySelector(".tile").getAttribute("fill"), offer?.move);
    this.page.say(offer ? `${offer.move.replace("place ", "")}: ${offer.effect}.` : this.obstacle());
  }

  obstacle() {
    const plots = this.cells.map((cell) => this.page.plotAt(cell));
    const names = plots.flatMap((plot) => plot?.name ?? []).join(" ");
    const pit = plots.find((plot) => plot?.icon === "pit");
    if (plots.includes(undefined)) return `${names || "Here"}: the tile does not fit this way round.`;
    return pit ? `${names}: ${pit.name} is a pit.` : `${names}: the tile must touch another.`;
  }
}

/** A pile and a site, in either order. */
function addingAnArea(page, offers, choose) {
  const choices = [0, 1].map((part) => [...new Set(offers.map(({ targets }) => targets[part]))]);
  const chosen = [null, null];
  page.addControls("To add an area, pick a pile and one of the sites round your park.");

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
