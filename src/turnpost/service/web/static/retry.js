// Try again: the board's usual controls, whose move goes into the page's address to be judged.

import { fillDock, keyPanels, markChoicesInIndex, mountBoard, showChoices } from "./choosing.js";
import { scrollFeltTo } from "./frame.js";

const { address } = JSON.parse(document.getElementById("state").textContent);

mountBoard((move) => location.assign(`${address}?${new URLSearchParams({ typed: move })}`));
fillDock();
markChoicesInIndex();
scrollFeltTo(...keyPanels());
showChoices();
document.querySelector("main").dataset.ready = "";
