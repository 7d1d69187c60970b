// While a deal or a slip is typed: what it would score, Enter between the numbers, and where the focus goes.
const PATIENCE = 3000;
let preview = Promise.resolve();
let asking;

export const verdictIsShown = () => preview;

async function askVerdict(form) {
  asking?.abort();
  const request = (asking = new AbortController());
  const giveUp = setTimeout(() => request.abort(), PATIENCE);
  const query = new URLSearchParams(new FormData(form));
  for (const name of ["csrfmiddlewaretoken", "key", "verdict"]) query.delete(name);
  let verdict = "";
  try {
    const response = await fetch(`${form.getAttribute("action")}?preview&${query}`, { signal: request.signal });
    ({ verdict } = await response.json());
  } catch {
    // Saving does not depend on it.
  }
  clearTimeout(giveUp);
  if (request !== asking) return;
  form.querySelector("[data-verdict]")?.replaceChildren(verdict);
  if (form.elements.verdict) form.elements.verdict.value = verdict;
}

// In Snerts the caller has no cards left, so either entry fills in the other.
function linkCaller(input) {
  const fact = input.closest("[data-caller-has-none]")?.dataset.callerHasNone;
  if (!fact) return;
  const { elements } = input.form;
  const callers = [...elements.caller];
  const pile = (side) => elements[`${fact}_${side}`];
  if (input.name === "caller") {
    input.form.callerWasPicked = true;
    if (pile(input.value)?.value === "") pile(input.value).value = 0;
    return;
  }
  input.form.callerWasPicked ??= callers.some((radio) => radio.checked);
  if (input.form.callerWasPicked) return;
  const empty = callers.filter((radio) => pile(radio.value)?.value.trim() === "0");
  for (const radio of callers) radio.checked = empty.length === 1 && radio === empty[0];
}

for (const type of ["input", "change"]) {
  document.addEventListener(type, (event) => {
    const { target: input } = event;
    // Typing fires both events; the card counter fires only `change`.
    if (!input.name || !input.form?.matches("[data-draft]") || (type === "change" && event.isTrusted)) return;
    linkCaller(input);
    input.form.dispatchEvent(new Event("kibitz:typed", { bubbles: true }));
    preview = askVerdict(input.form);
  });
}

// Enter goes to the next empty number, and saves when there is none or the slip is complete.
document.addEventListener("keydown", async (event) => {
  const { target: input } = event;
  const run = input.closest?.("[data-run]");
  if (event.key !== "Enter" || !run || !input.matches(".number")) return;
  const numbers = [...input.form.querySelectorAll("[data-run] .number")];
  const next = numbers.slice(numbers.indexOf(input) + 1).find((other) => !other.value);
  if (!next) return;
  event.preventDefault();
  next.focus();
  if (run.contains(next) || !input.form.matches("[data-slip]")) return;
  await preview;
  if (input.form.elements.verdict.value && !next.value) input.form.requestSubmit(input.form.querySelector(".save button"));
});

function focusFirst() {
  const find = (selector) => document.querySelector(selector);
  const trouble = find("[data-trouble], main [aria-invalid=true], .save [autofocus]");
  // On a phone, focusing a number would hide half the form behind the keyboard.
  const first = matchMedia("(pointer: fine)").matches && find("[data-draft] input:not([type=hidden])");
  const field = trouble || (first?.type === "radio" ? find(`[name=${first.name}]:checked`) || first : first);
  if (!field) return;
  field.focus({ preventScroll: !trouble });
  if (field.matches(".number")) field.select();
}
document.addEventListener("kibitz:answered", focusFirst);
focusFirst();
