// An open score sheet follows what others save. A form that is being filled in stays as it is.
import { PATIENCE, find, parse, showPage } from "./desk-pages.js";
import { hasDraft, showState } from "./desk-saving.js";

const EVERY = 3000;
// A tap that was aimed at the old sheet must not undo a deal on the new one.
const TOO_SOON = 700;
let changedAt = -Infinity;

async function follow(record) {
  const seen = find("[data-draft] [name=seen]")?.value ?? record.dataset.seen;
  const response = await fetch(location.pathname, {
    cache: "no-store",
    headers: { "Kibitz-Version": record.dataset.follow, "Kibitz-Seen": seen },
    signal: AbortSignal.timeout?.(PATIENCE),
  });
  const page = parse(await response.text());
  if (!record.isConnected || find("form[inert]")) return;
  if (response.headers.get("Kibitz-Answer") === "closed") {
    delete record.dataset.follow;
    if (find("[data-draft]") && !find("[data-when=closed]:not([hidden])")) showState("ended");
  }
  if (!page.querySelector(".record")) return;
  changedAt = performance.now();
  if (hasDraft() || find("[data-draft] details[open]")) return showAround(page, record);
  page.querySelector("[data-meanwhile] [data-discard]")?.remove();
  showPage(page);
}

// Nothing above the button moves, since a finger may be on its way.
function showAround(page, record) {
  const [totals, notice] = [".totals", "[data-meanwhile]"].map((part) => page.querySelector(part));
  record.replaceWith(page.querySelector(".record"));
  if (totals) find(".totals")?.replaceWith(totals);
  if (!notice) return;
  find(".save [data-meanwhile]")?.remove();
  find("[data-draft] .save")?.prepend(notice);
}

async function keepFollowing() {
  const record = find("[data-follow]");
  // Without a connection, the next look or the next save catches up.
  if (record && !document.hidden && !find("form[inert]")) await follow(record).catch(() => {});
}

(function wait() {
  setTimeout(() => keepFollowing().then(wait), EVERY);
})();
document.addEventListener("visibilitychange", keepFollowing);

document.addEventListener("click", (event) => {
  if (event.timeStamp - changedAt < TOO_SOON && event.target.closest("main :is(.record, .outcome) button")) event.preventDefault();
});
