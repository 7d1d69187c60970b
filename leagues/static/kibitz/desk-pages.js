// Goes from the desk to a slip and back within one document: a browser drops the keys typed between two.
// `kibitz:arrived` tells the other scripts of each new page.
import { holdKeys, releaseKeys, showsTrouble, stopKeys, stopKeysOnNextPage } from "./desk-keys.js";

export const PATIENCE = 10000;
export const PAUSE_TO_LOOK = 1000;

export const find = (selector) => document.querySelector(selector);
export const parse = (text) => new DOMParser().parseFromString(text, "text/html");
const here = () => location.pathname + location.search;
let shown = here();

// `isRefusal` marks a page that holds what was just sent.
export function showPage(page, detail = {}) {
  shown = here();
  document.title = page.title;
  document.body.replaceWith(page.body);
  // Parsed scripts are dead. Modules run only once, however often they are added.
  for (const { src } of document.body.querySelectorAll("script[type=module]")) import(src);
  document.dispatchEvent(new CustomEvent("kibitz:arrived", { detail }));
}

// One of the desk's own pages, or nothing: there is no connection, or it is the log-in page.
async function load(address) {
  try {
    const response = await fetch(address, { cache: "no-store", signal: AbortSignal.timeout?.(PATIENCE) });
    const page = parse(await response.text());
    return response.ok && page.querySelector("#unsaved") ? { page, url: response.url } : null;
  } catch {
    return null;
  }
}

// Says whether the page is there. If not, the browser is on its way to it.
export async function visit(address) {
  const loaded = await load(address);
  if (!loaded) {
    stopKeysOnNextPage();
    location.assign(address);
    return false;
  }
  history.pushState(null, "", loaded.url);
  scrollTo(0, 0);
  showPage(loaded.page);
  return true;
}

document.addEventListener("submit", async (event) => {
  const { target: form } = event;
  if (!form.matches(".jump")) return;
  event.preventDefault();
  if (form.inert) return;
  const address = `${location.pathname}?${new URLSearchParams(new FormData(form))}`;
  form.inert = true;
  holdKeys();
  if (!(await visit(address))) return;
  if (showsTrouble()) stopKeys();
  else if (find("[data-blank]")) releaseKeys();
  else stopKeys(find(".record") && PAUSE_TO_LOOK);
});

addEventListener("popstate", () => here() !== shown && location.reload());

// Back has brought the page out of the browser's memory as it was left: locked, and out of date.
addEventListener("pageshow", async ({ persisted }) => {
  if (!persisted) return;
  const { body } = document;
  for (const form of document.querySelectorAll("form[inert]")) form.inert = false;
  stopKeys(PAUSE_TO_LOOK);
  document.dispatchEvent(new CustomEvent("kibitz:arrived", { detail: {} }));
  const loaded = find("#unsaved") && (await load(here()));
  if (!loaded || body !== document.body || find("form[inert]")) return;
  history.replaceState(null, "", loaded.url);
  showPage(loaded.page);
});
