// While a deal or a slip is typed: what it would score, Enter between the numbers, and where the focus goes.
import { holdKeys, releaseKeys, stopKeys } from "./desk-keys.js";
import { find } from "./desk-pages.js";

const PATIENCE = 3000;
let preview = Promise.resolve(true);
let asking;

export const verdictIsShown = () => preview;

// Says whether the server answered.
async function askVerdict(form) {
  asking?.abort();
  const request = (asking = new AbortController());
  const giveUp = setTimeout(() => request.abort(), PATIENCE);
  const query = new URLSearchParams(new FormData(form));
  for (const name of ["csrfmiddlewaretoken", "key", "verdict"]) query.delete(name);
  let verdict;
  try {
    const address = `${form.getAttribute("action")}?preview`;
    const { signal } = request;
    // Quick play sends its whole match along, and names must stay out of addresses.
    const response = await (query.has("match") ? fetch(address, { method: "POST", body: query, signal }) : fetch(`${address}&${query}`, { signal }));
    ({ verdict } = await response.json());
  } catch {
    // Saving does not depend on it.
  }
  clearTimeout(giveUp);
  if (request !== asking) return false;
  form.querySelector("[data-verdict]")?.replaceChildren(verdict ?? "");
  if (form.elements.verdict) form.elements.verdict.value = verdict ?? "";
  return verdict !== undefined;
}

// Where the side to pick is the one with none of something left, either entry fills in the other.
function linkSideToZero(input) {
  const { form } = input;
  const sides = [...form.querySelectorAll("[data-has-none-of]")];
  const number = (radio) => form.elements[`${radio.dataset.hasNoneOf}_${radio.value}`];
  if (sides.includes(input)) {
    form.sideWasPicked = true;
    // A 0 that came with the side picked before goes with it.
    const earlier = form.pickedSide && form.pickedSide !== input && number(form.pickedSide);
    if (earlier && earlier.value === "0" && !earlier.wasTyped) earlier.value = "";
    if (number(input)?.value === "") Object.assign(number(input), { value: 0, wasTyped: false });
    return;
  }
  input.wasTyped = true;
  form.sideWasPicked ??= sides.some((radio) => radio.checked);
  if (form.sideWasPicked) return;
  const empty = sides.filter((radio) => number(radio)?.value.trim() === "0");
  for (const radio of sides) radio.checked = empty.length === 1 && radio === empty[0];
}

const restingSides = (caller) => caller.form.querySelectorAll(`[data-rests-before="${caller.name}"]`);
const seatBefore = (caller) => [...restingSides(caller)].at(Number(caller.value) - 1);

// The seat before the caller sits out, unless the scorer has named another.
function linkRestingSide(input) {
  const { form } = input;
  if (input.dataset.restsBefore) form.restingWasPicked = true;
  const sides = restingSides(input);
  if (!sides.length || (form.restingWasPicked && !sides[input.value].checked)) return;
  seatBefore(input).checked = true;
}

// Forehand is filled in for a normal game. Left there for a Gang, it would pass for the declarer.
function linkSuggestedSide({ form, name, value }) {
  const suggested = form.querySelector(`[data-suggested-by="${name}"][checked]`);
  if (!suggested || form.suggestionWasTapped || !["", suggested.value].includes(form.elements[suggested.name].value)) return;
  suggested.checked = suggested.dataset.suggestedIf.split(" ").includes(value);
}

// Tapping what is picked already fires no `input`.
document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-suggested-by]")) target.form.suggestionWasTapped = true;
});

// A refusal, a correction or a draft may come with another sitter-out than the usual one.
function notePicks() {
  notePickedSide();
  const resting = find("[data-draft] [data-rests-before]:checked");
  const caller = resting && find(`[data-draft] [name=${resting.dataset.restsBefore}]:checked`);
  if (caller) caller.form.restingWasPicked = resting !== seatBefore(caller);
}

function notePickedSide() {
  const form = find("[data-draft]");
  if (form) form.pickedSide = form.querySelector("[data-has-none-of]:checked");
}

for (const type of ["input", "change"]) {
  document.addEventListener(type, (event) => {
    const { target: input } = event;
    // Typing fires both events; the card counter fires only `change`.
    if (!input.name || !input.form?.matches("[data-draft]") || (type === "change" && event.isTrusted)) return;
    linkSideToZero(input);
    linkRestingSide(input);
    linkSuggestedSide(input);
    notePickedSide();
    find("[data-gap]")?.setAttribute("hidden", "");
    input.form.dispatchEvent(new Event("kibitz:typed", { bubbles: true }));
    preview = askVerdict(input.form);
  });
}

const numbersIn = (part) => [...part.querySelectorAll("[data-run] .number")].filter((each) => each.offsetParent);

// One Enter too many leaves a number empty and shifts the rest, which reads as someone sitting out.
function asksAboutGap(form) {
  const notice = form.querySelector("[data-gap]");
  const hasGap = (run) => new Set(numbersIn(run).map((each) => !each.value.trim())).size > 1;
  if (!notice || ![...form.querySelectorAll("[data-run]")].some(hasGap)) return false;
  notice.hidden = false;
  form.querySelector("button:not([type])").focus();
  return true;
}

// Enter goes to the next number, and saves after the last or once the games so far decide the match.
document.addEventListener("keydown", async (event) => {
  const { target: input } = event;
  const run = input.closest?.("[data-run]");
  if (event.key !== "Enter" || !run || !input.matches(".number")) return;
  const { form } = input;
  const numbers = numbersIn(form);
  const rest = numbers.slice(numbers.indexOf(input) + 1);
  if (!rest.length) return asksAboutGap(form) && event.preventDefault();
  event.preventDefault();
  rest[0].focus();
  rest[0].select();
  const isBlank = () => rest.every((each) => !each.value);
  if (run.contains(rest[0]) || !form.matches("[data-slip]") || !isBlank()) return;
  // The next keys are another game's score, or already the next table's number.
  holdKeys();
  if (!asking) preview = askVerdict(form);
  const save = form.querySelector("button:not([type])");
  if (!(await preview)) stopKeys();
  else if (form.elements.verdict.value && isBlank() && !save.disabled && !asksAboutGap(form)) save.click();
  else releaseKeys();
});

function arrive() {
  asking?.abort();
  asking = null;
  preview = Promise.resolve(true);
  notePicks();
  const trouble = find("[data-trouble], main [aria-invalid=true], .save [autofocus]");
  // On a phone, focusing a number would hide half the form behind the keyboard.
  const first = matchMedia("(pointer: fine)").matches && find("[data-draft] input:not([type=hidden])");
  const field = trouble || find("main [autofocus]") || (first?.type === "radio" ? find(`[name=${first.name}]:checked`) || first : first);
  const { activeElement: typedIn } = document;
  if (!field || (typedIn?.type === "text" && typedIn.value !== typedIn.defaultValue)) return;
  field.focus({ preventScroll: !trouble });
  if (field.type === "text") field.select();
}
document.addEventListener("kibitz:arrived", arrive);
document.addEventListener("kibitz:restored", notePicks);
arrive();
// On a slow connection the numbers can be there before this script is.
const early = find("[data-draft]");
if (early && numbersIn(early).some((each) => each.value !== each.defaultValue)) preview = askVerdict(early);
