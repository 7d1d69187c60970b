// Sends `data-save` forms until the server has answered, and keeps `data-draft` forms across a reload.
// Every send carries the form's key and version, so a repeat counts once and nothing is overwritten unseen.
import { verdictIsShown } from "./desk-typing.js";

const HOUR = 3600 * 1000;
const KEEP_DRAFT = 12 * HOUR;
const KEEP_UNSENT = 14 * 24 * HOUR;
const WAITS = [1000, 2000, 3000, 5000];
const PATIENCE = 10000;
const NOT_TYPED = ["csrfmiddlewaretoken", "verdict"];
const ORIGIN = ["version", "number", "key"];

const find = (selector) => document.querySelector(selector);
const prefix = `kibitz:${find("#unsaved")?.dataset.scope}:`;
// This page's `draft` (its form's values) and `unsent` (a request that has had no answer).
let kept = {};
let timer;
let sending = null;

function storedPages() {
  try {
    const names = Object.keys(localStorage).filter((name) => name.startsWith("kibitz:"));
    return names.flatMap((name) => {
      const page = JSON.parse(localStorage[name]);
      if (Date.now() - page.at > (page.unsent ? KEEP_UNSENT : KEEP_DRAFT)) localStorage.removeItem(name);
      else if (name.startsWith(prefix)) return [{ ...page, path: name.slice(prefix.length) }];
      return [];
    });
  } catch {
    return [];
  }
}

function keep(changes) {
  kept = { ...kept, ...changes, at: Date.now(), title: find("[data-title]")?.dataset.title };
  try {
    if (kept.draft || kept.unsent) localStorage[prefix + location.pathname] = JSON.stringify(kept);
    else localStorage.removeItem(prefix + location.pathname);
  } catch {
    // With storage forbidden or full, it is kept for as long as the page stays open.
  }
}

function keepDraft(form) {
  // A draft stays tied to the scorecard as it was when the typing began.
  const origin = kept.draft?.filter(([name]) => ORIGIN.includes(name));
  const values = [...new FormData(form)].filter(([name]) => !NOT_TYPED.includes(name));
  keep({ draft: origin ? [...values.filter(([name]) => !ORIGIN.includes(name)), ...origin] : values });
}

function restore(form, draft) {
  const values = new URLSearchParams(draft);
  for (const input of form.querySelectorAll("input[name], select[name]")) {
    if (input.matches("[type=radio], [type=checkbox]")) input.checked = values.getAll(input.name).includes(input.value);
    else if (values.has(input.name)) input.value = values.get(input.name);
    if (input.value && input.closest("details")) input.closest("details").open = true;
  }
}

function show(state) {
  for (const notice of document.querySelectorAll("#unsaved [data-when]")) notice.hidden = notice.dataset.when !== state;
  for (const form of document.querySelectorAll("[data-save]")) form.inert = Boolean(kept.unsent);
}

async function send(failures = 0) {
  clearTimeout(timer);
  if (sending || !kept.unsent) return;
  const body = new URLSearchParams(kept.unsent.body);
  body.set("csrfmiddlewaretoken", find("[name=csrfmiddlewaretoken]")?.value ?? "");
  const request = (sending = new AbortController());
  const giveUp = setTimeout(() => request.abort(), PATIENCE);
  let trouble = "offline";
  try {
    const options = { method: "POST", body, headers: { "Kibitz-Script": "1" }, signal: request.signal };
    const response = await fetch(kept.unsent.action, options);
    const text = await response.text();
    if (response.headers.has("Kibitz-Answer")) return settle(response, text);
    trouble = response.status >= 500 || response.status === 429 ? "busy" : "turned-away";
  } catch {
    // No answer: it may or may not have arrived, so the very same request goes again.
  } finally {
    clearTimeout(giveUp);
    sending = null;
  }
  if (!kept.unsent) return;
  show(trouble);
  timer = setTimeout(send, WAITS[failures] ?? WAITS.at(-1), failures + 1);
}

function settle({ headers }, text) {
  const answer = headers.get("Kibitz-Answer");
  keep(answer === "done" ? { unsent: null, draft: null } : { unsent: null });
  if (answer === "closed") return show("closed");
  if (headers.has("Location")) return location.assign(headers.get("Location"));
  if (headers.has("Content-Location")) history.replaceState(null, "", headers.get("Content-Location"));
  const fresh = new DOMParser().parseFromString(text, "text/html").querySelector("main");
  find("main").replaceWith(fresh);
  // Parsed scripts are dead. Modules run only once, however often they are added.
  for (const { src } of fresh.querySelectorAll("script[type=module]")) import(src);
  listUnsentElsewhere();
  if (answer === "done") scrollTo(0, 0);
  document.dispatchEvent(new Event("kibitz:answered"));
}

function listUnsentElsewhere() {
  const notice = find("[data-elsewhere]");
  for (const { path, title, unsent } of notice ? storedPages() : []) {
    if (!unsent || path === location.pathname) continue;
    notice.querySelector("span").append(Object.assign(document.createElement("a"), { href: path, textContent: title }));
    notice.hidden = false;
  }
}

document.addEventListener("kibitz:typed", ({ target }) => keepDraft(target));

document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  if (!form.matches("[data-save]")) return;
  event.preventDefault();
  if (kept.unsent || form.inert) return;
  if (form.matches("[data-draft]")) keepDraft(form);
  form.inert = true;
  if (form.matches("[data-slip]")) await verdictIsShown();
  const body = new URLSearchParams(new FormData(form));
  if (submitter?.name) body.set(submitter.name, submitter.value);
  body.delete("csrfmiddlewaretoken");
  keep({ unsent: { action: form.getAttribute("action"), body: String(body) } });
  show("saving");
  send();
});

document.addEventListener("click", (event) => {
  const pressed = (selector) => event.target.closest(selector);
  // The second half of a double click would land on the next page's button, and undo twice.
  if (event.detail > 1 && pressed("[data-save] button:not([type])")) event.preventDefault();
  if (pressed("[data-retry]")) send(1);
  if (pressed("[data-reload]")) location.reload();
  if (pressed("[data-discard]")) keep({ draft: null, unsent: null });
  if (pressed("[data-forget]")) {
    const notice = pressed("[data-elsewhere]");
    for (const link of notice.querySelectorAll("a")) localStorage.removeItem(prefix + link.pathname);
    notice.hidden = true;
  }
  if (pressed("[data-unlock]")) {
    keep({ unsent: null });
    sending?.abort();
    show(kept.draft ? "restored" : null);
  }
});

addEventListener("online", () => send(1));

const { draft, unsent } = storedPages().find(({ path }) => path === location.pathname) ?? {};
const form = find("[data-draft]");
kept = { draft, unsent };
if (draft && form) restore(form, draft);
show(unsent ? "saving" : draft && form ? "restored" : null);
listUnsentElsewhere();
send();
