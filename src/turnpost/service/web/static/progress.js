// Following a review as it is made. Once it is ready, its address leads on to the replay.

import { keepChecking } from "./polling.js";
import { fetchPage } from "./regions.js";

const REDIRECTED = 0; // The status of an answer that leads elsewhere, and is not followed.

const progress = document.getElementById("progress");

keepChecking(async () => {
  // Somebody who has shut the drawer to watch the replay is not interrupted.
  if (!progress.querySelector("progress") || !progress.checkVisibility()) return true;
  const { page, status } = await fetchPage(progress.dataset.address, { redirect: "manual" });
  if (status === REDIRECTED) {
    history.replaceState(history.state, "", "#review");
    location.reload();
  }
  const fresh = page?.getElementById("progress");
  if (fresh && fresh.innerHTML !== progress.innerHTML) progress.replaceChildren(...fresh.childNodes);
  return Boolean(fresh);
});
