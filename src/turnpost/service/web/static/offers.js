// Making the things on the board clickable. No rule is known here: the server sends the moves.

const MOST_BUTTONS = 3;
const WORTH_A_FILTER = 12;

const chooser = document.getElementById("chooser");
const filter = document.getElementById("chooser-filter");
const list = chooser.querySelector("ul");

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function showChooser(title, offers, choose) {
  const items = offers.map(({ move, effect }) => {
    const parts = [element("code", {}, move), " ", element("span", {}, effect)];
    const button = element("button", { type: "button" }, ...parts);
    button.dataset.move = move;
    button.addEventListener("click", () => {
      chooser.close();
      choose(move);
    });
    return element("li", {}, button);
  });
  chooser.querySelector("h2").textContent = title;
  list.replaceChildren(...items);
  Object.assign(filter, { value: "", hidden: offers.length < WORTH_A_FILTER });
  chooser.showModal();
  list.querySelector("button").focus();
}

filter.addEventListener("input", () => {
  const words = filter.value.toLowerCase().split(/\s+/);
  for (const item of list.children) {
    item.hidden = !words.every((word) => item.textContent.toLowerCase().includes(word));
  }
});

export const closeChooser = () => chooser.close();

function lightUp(target, offers, choose, signal) {
  const name = target.getAttribute("aria-label") ?? "Choose a move";
  const press = () => (offers.length === 1 ? choose(offers[0].move) : showChooser(name, offers, choose));
  const hint = document.createElementNS(target.namespaceURI, "title");
  hint.textContent = offers.length === 1 ? `${offers[0].move}: ${offers[0].effect}` : `${offers.length} moves`;
  // Drawn last, so that the thing's own parts do not hide its outline.
  const outline = target.querySelector(".hit").cloneNode();
  outline.setAttribute("class", "outline");
  target.append(outline, hint);
  target.classList.add("lit");
  target.setAttribute("role", "button");
  target.setAttribute("tabindex", 0);
  target.addEventListener("click", (event) => {
    event.stopPropagation(); // One target may lie inside another.
    press();
  }, { signal });
  target.addEventListener("keydown", (event) => {
    if (event.target !== target || !["Enter", " "].includes(event.key)) return;
    event.preventDefault();
    press();
  }, { signal });
}

/** Light up the targets of `offers`, and return the offers that have none on the board. */
export function offerOnBoard(root, offers, choose, signal) {
  const offered = new Set();
  for (const target of root.querySelectorAll("[data-target]")) {
    const its = offers.filter(({ targets }) => targets.includes(target.dataset.target));
    if (its.length) lightUp(target, its, choose, signal);
    for (const offer of its) offered.add(offer);
  }
  return offers.filter((offer) => !offered.has(offer));
}

export function offerAsButtons(place, offers, choose) {
  const button = (label, title, onclick) => element("button", { type: "button", title, onclick }, label);
  const each = ({ move, effect }) => {
    const made = button(move[0].toUpperCase() + move.slice(1), effect, () => choose(move));
    made.dataset.move = move;
    return made;
  };
  const all = () => button("Other moves…", "", () => showChooser("Other moves", offers, choose));
  place?.replaceChildren(...(offers.length > MOST_BUTTONS ? [all()] : offers.map(each)));
}
