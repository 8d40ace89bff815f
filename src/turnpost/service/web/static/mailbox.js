// Keeps the list of mail fresh, without touching a reply that is being typed.

async function refresh() {
  const list = document.querySelector("#mails");
  if (document.hidden || list.contains(document.activeElement)) return;
  const answer = await fetch(list.dataset.source).catch(() => null);
  if (!answer?.ok) return;
  const page = new DOMParser().parseFromString(await answer.text(), "text/html");
  const fresh = page.querySelector("#mails");
  if (fresh.innerHTML !== list.innerHTML) list.replaceChildren(...fresh.childNodes);
}

setInterval(refresh, 3000);
