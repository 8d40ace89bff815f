// Asking now and then whether the game has changed: often at first, and never while out of sight.

const WHEN_IMMINENT = 1_000;
const SOONEST = 3_000;
const LATEST = 30_000;

/**
 * `check` resolves to whether there was news, and `isImminent` says whether some is about to come.
 * Returns a function to call when that may have changed.
 */
export function keepChecking(check, isImminent = () => false) {
  const soonest = () => (isImminent() ? WHEN_IMMINENT : SOONEST);
  let wait;
  let timer;

  async function beat() {
    clearTimeout(timer);
    if (document.hidden) return;
    const news = await check();
    wait = news ? soonest() : Math.min(LATEST, wait * 1.1);
    clearTimeout(timer);
    timer = setTimeout(beat, wait);
  }

  function wake() {
    wait = soonest();
    beat();
  }

  function startAgain() {
    wait = soonest();
    clearTimeout(timer);
    timer = setTimeout(beat, wait);
  }

  document.addEventListener("visibilitychange", wake);
  addEventListener("focus", wake);
  addEventListener("online", wake);
  startAgain();
  return startAgain;
}
