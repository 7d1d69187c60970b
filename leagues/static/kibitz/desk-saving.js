// Sends `data-save` forms until the server has answered, and keeps `data-draft` forms across a reload.
// Every send carries the form's key and version, so a repeat counts once and nothing is overwritten unseen.
import { holdKeys, releaseKeys, stopKeys } from "./desk-keys.js";
import { PATIENCE, PAUSE_TO_LOOK, find, parse, showPage, visit } from "./desk-pages.js";
import { verdictIsShown } from "./desk-typing.js";

const HOUR = 3600 * 1000;
const KEEP_DRAFT = 12 * HOUR;
const KEEP_UNSENT = 14 * 24 * HOUR;
const WAITS = [1000, 2000, 3000, 5000];
const NOT_TYPED = ["csrfmiddlewaretoken", "verdict", "match"];
const ORIGIN = ["version", "number", "seen"];

const prefix = `kibitz:${find("#unsaved")?.dataset.scope}:`;
// This page's `draft` (its form's values) and `unsent` (a request that has had no answer).
let kept = {};
let here;
let timer;
let sending = null;

export const hasDraft = () => Boolean(kept.draft);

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
    if (kept.draft || kept.unsent) localStorage[prefix + here] = JSON.stringify(kept);
    else localStorage.removeItem(prefix + here);
  } catch {
    // With storage forbidden or full, it is kept for as long as the page stays open.
  }
}

function keepDraft(form) {
  // A draft stays tied to the scorecard as it was when the typing began.
  const origin = kept.draft?.filter(([name]) => ORIGIN.includes(name));
  const values = [...new FormData(form)].filter(([name]) => !NOT_TYPED.includes(name));
  if (origin) keep({ draft: [...values.filter(([name]) => !ORIGIN.includes(name)), ...origin] });
  else keep({ draft: values, heading: find("[data-heading]")?.textContent });
}

function restore(form, values) {
  if (kept.heading) find("[data-heading]")?.replaceChildren(kept.heading);
  for (const input of form.querySelectorAll("input[name], select[name]")) {
    if (input.matches("[type=radio], [type=checkbox]")) input.checked = values.getAll(input.name).includes(input.value);
    else if (values.has(input.name)) input.value = values.get(input.name);
    if (input.value && input.closest("details")) input.closest("details").open = true;
  }
}

export function showState(state) {
  for (const notice of document.querySelectorAll("#unsaved [data-when]")) notice.hidden = notice.dataset.when !== state;
  for (const form of document.querySelectorAll("[data-save]")) form.inert = Boolean(kept.unsent);
}

async function send(failures = 0) {
  clearTimeout(timer);
  if (sending || !kept.unsent) return;
  const body = new URLSearchParams(kept.unsent.body);
  body.set("csrfmiddlewaretoken", find("[name=csrfmiddlewaretoken]")?.value ?? "");
  document.dispatchEvent(new CustomEvent("kibitz:sending", { detail: body }));
  const request = (sending = new AbortController());
  const giveUp = setTimeout(() => request.abort(), PATIENCE);
  let trouble = "offline";
  let answered;
  try {
    const options = { method: "POST", body, headers: { "Kibitz-Script": "1" }, signal: request.signal };
    const response = await fetch(kept.unsent.action, options);
    const text = await response.text();
    if (response.headers.has("Kibitz-Answer")) answered = [response, text];
    trouble = response.status >= 500 || response.status === 429 ? "busy" : "turned-away";
  } catch {
    // No answer: it may or may not have arrived, so the very same request goes again.
  } finally {
    clearTimeout(giveUp);
    sending = null;
  }
  if (answered) return settle(...answered);
  if (!kept.unsent) return;
  showState(trouble);
  if (!failures) stopKeys();
  timer = setTimeout(send, WAITS[failures] ?? WAITS.at(-1), failures + 1);
}

async function settle({ headers }, text) {
  const answer = headers.get("Kibitz-Answer");
  const isExpected = answer === "done" && kept.unsent?.isTyped;
  keep(answer === "done" ? { unsent: null, draft: null } : { unsent: null });
  if (answer === "closed") {
    showState("closed");
    return stopKeys();
  }
  if (headers.has("Location")) {
    if (await visit(headers.get("Location"))) releaseKeys();
    return;
  }
  if (headers.has("Content-Location")) history.replaceState(null, "", headers.get("Content-Location"));
  if (answer === "done") scrollTo(0, 0);
  showPage(parse(text), { isRefusal: answer !== "done" });
  if (isExpected && !kept.draft) releaseKeys();
  else stopKeys(answer === "done" && PAUSE_TO_LOOK);
}

function listUnsentElsewhere() {
  const notice = find("[data-elsewhere]");
  notice?.querySelector("span").replaceChildren();
  for (const { path, title, unsent } of notice ? storedPages() : []) {
    if (!unsent || path === here) continue;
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
  holdKeys();
  if (form.matches("[data-slip]")) await verdictIsShown();
  const body = new URLSearchParams(new FormData(form));
  if (submitter?.name) body.set(submitter.name, submitter.value);
  body.delete("csrfmiddlewaretoken");
  keep({ unsent: { action: form.getAttribute("action"), body: String(body), isTyped: form.matches("[data-draft]") } });
  showState("saving");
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
    showState("unsure");
  }
});

addEventListener("online", () => send(1));

function takeUpDraft() {
  const form = find("[data-draft]");
  const values = new URLSearchParams(kept.draft);
  const now = form?.elements.version.value ?? find("[name=version]")?.value;
  // The deal is still the next one, whatever else has changed.
  if (!kept.unsent && form?.matches("[data-adds]") && form.elements.number.value === values.get("number")) {
    for (const name of [...ORIGIN, "key"]) values.set(name, form.elements[name]?.value ?? "");
    keep({ draft: [...values] });
  }
  if (form) restore(form, values);
  form?.dispatchEvent(new Event("kibitz:restored", { bubbles: true }));
  // An overtaken draft cannot be saved by sending it. The answer says whether it was, or what was instead.
  if (!kept.unsent && Number(values.get("version")) < Number(now)) keep({ unsent: { action: here, body: String(values) } });
}

function arrive({ isRefusal } = {}) {
  if (!isRefusal) {
    here = location.pathname;
    kept = storedPages().find(({ path }) => path === here) ?? {};
    if (kept.draft) takeUpDraft();
    showState(kept.unsent ? "saving" : kept.draft && find("[data-draft]") ? "restored" : null);
    send();
  }
  listUnsentElsewhere();
}
document.addEventListener("kibitz:arrived", ({ detail }) => arrive(detail));
arrive();
