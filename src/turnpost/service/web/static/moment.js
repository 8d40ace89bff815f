// A moment's two pictures have rings round what each move has changed, as a replay's have.

import { ringChanges } from "./changes.js";

for (const svg of document.querySelectorAll(".line figure > svg")) ringChanges(svg);
