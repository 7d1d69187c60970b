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

// Where the side to pick is the one with none of something left, either entry fills in the other.
function linkSideToZero(input) {
  const { form } = input;
  const sides = [...form.querySelectorAll("[data-has-none-of]")];
  const number = (radio) => form.elements[`${radio.dataset.hasNoneOf}_${radio.value}`];
  if (sides.includes(input)) {
    form.sideWasPicked = true;
    if (number(input)?.value === "") number(input).value = 0;
    return;
  }
  form.sideWasPicked ??= sides.some((radio) => radio.checked);
  if (form.sideWasPicked) return;
  const empty = sides.filter((radio) => number(radio)?.value.trim() === "0");
  for (const radio of sides) radio.checked = empty.length === 1 && radio === empty[0];
}

for (const type of ["input", "change"]) {
  document.addEventListener(type, (event) => {
    const { target: input } = event;
    // Typing fires both events; the card counter fires only `change`.
    if (!input.name || !input.form?.matches("[data-draft]") || (type === "change" && event.isTrusted)) return;
    linkSideToZero(input);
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
  const next = numbers.slice(numbers.indexOf(input) + 1).find((other) => !other.value && other.offsetParent);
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
