// Stands in for the database in quick play: it stores the match that each page carries, and sends the stored
// one with every save. The desk's scripts do the rest, and the server knows the rules.
import { PATIENCE, find, parse, showPage } from "./desk-pages.js";
import { isMatchKey, keepMatch, keptMatch } from "./quick-store.js";

const RETRY_AFTER = 2000;

const keptForPage = () => keptMatch(find("[data-match-id]")?.dataset.matchId);

// Replaces this page with the kept match's, unless a save has replaced it first.
async function showKept() {
  const { body } = document;
  const kept = keptForPage();
  if (!kept) return find("[data-missing]")?.removeAttribute("hidden");
  let page;
  try {
    const options = { method: "POST", body: new URLSearchParams({ match: kept.match }), signal: AbortSignal.timeout?.(PATIENCE) };
    const response = await fetch(location.pathname, options);
    if (response.headers.has("Kibitz-Answer")) page = parse(await response.text());
  } catch {
    // Tried again below.
  }
  if (body !== document.body) return;
  if (page) return showPage(page);
  find("[data-offline]")?.removeAttribute("hidden");
  setTimeout(() => body === document.body && showKept(), RETRY_AFTER);
}

function arrive() {
  if (find("[data-waiting]")) return showKept();
  const shown = find("[data-match]")?.dataset;
  if (!shown) return;
  const { version } = JSON.parse(shown.match);
  const kept = keptForPage();
  // A page from the browser's history, or from before another tab saved.
  if (kept?.version > version) return showKept();
  const { matchId: id, match, address, title, state } = shown;
  // The names were sent before this script had loaded, and a reload would start the match anew.
  if (!location.pathname.startsWith(address)) history.replaceState(null, "", address);
  find("[data-not-kept]").hidden = keepMatch({ id, match, version, address, title, state, isOver: "over" in shown });
}

const isBehind = () => keptForPage()?.version > JSON.parse(find("[data-match]")?.dataset.match ?? "{}").version;

document.addEventListener("kibitz:sending", ({ detail: body }) => {
  // If storage is full, the page is ahead of what is kept.
  if (isBehind() || (find("[data-waiting]") && keptForPage())) body.set("match", keptForPage().match);
  else if (find("[data-match]")) body.set("match", find("[data-match]").dataset.match);
});
document.addEventListener("kibitz:arrived", arrive);
addEventListener("storage", ({ key }) => isMatchKey(key) && isBehind() && showKept());
arrive();
