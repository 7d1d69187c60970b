// Adds up the cards tapped in a .card-counter, and hands the count to the deal form around it.

function count(counter) {
  const pressed = [...counter.querySelectorAll('[aria-pressed="true"]')];
  const cards = pressed.filter((button) => "card" in button.dataset).length;
  const sum = pressed.reduce((total, button) => total + Number(button.dataset.value), 0);
  if (!cards) return { cards, points: 0, band: "no_trick", unearned: sum > 0 };
  const band = sum >= Number(counter.dataset.halfWay) ? "33_up" : "under_33";
  return { cards, points: sum, band, unearned: false };
}

function show(counter) {
  const { cards, points, band, unearned } = count(counter);
  counter.querySelector("[data-points]").textContent = points;
  for (const name of counter.querySelectorAll("[data-band]")) name.hidden = name.dataset.band !== band;
  counter.querySelector("[data-uneven]").hidden = cards % Number(counter.dataset.trickSize) === 0;
  counter.querySelector("[data-unearned]").hidden = !unearned;
}

function fill(form, name, value) {
  for (const input of form.querySelectorAll(`:is(input, select)[name="${name}"]`)) {
    if (input.type !== "radio") input.value = value;
    else if (input.value === value) input.checked = true;
    else continue;
    input.dispatchEvent(new Event("change", { bubbles: true }));
  }
}

function use(counter) {
  const { points, band } = count(counter);
  const form = counter.closest("form");
  fill(form, "band", band);
  fill(form, "points", points);
  counter.open = false;
  // The points now have to agree with the band, so they must not stay out of sight.
  form.querySelector('[name="points"]')?.closest("details")?.setAttribute("open", "");
  form.querySelector(`[name="band"][value="${band}"]`)?.focus();
}

// Listening on the document keeps this working when the form is swapped for a fresh one.
document.addEventListener("click", (event) => {
  const button = event.target.closest(".card-counter button");
  if (!button) return;
  const counter = button.closest(".card-counter");
  if ("use" in button.dataset) return use(counter);
  if ("clear" in button.dataset) {
    for (const each of counter.querySelectorAll("[aria-pressed]")) each.setAttribute("aria-pressed", "false");
  } else {
    button.setAttribute("aria-pressed", button.getAttribute("aria-pressed") !== "true");
  }
  show(counter);
});

document.addEventListener(
  "toggle",
  ({ target }) => {
    if (target.matches(".card-counter[open]")) target.scrollIntoView({ block: "nearest" });
  },
  { capture: true },
);
