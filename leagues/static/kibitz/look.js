// Shows a club's colour, emblem and text while they are being chosen.
const form = document.querySelector(".look form");
const { colour, emblem, file, description } = form.elements;
const place = document.querySelector("[data-emblem]");
let sheet = document.querySelector("[data-colours]");
let timer;

// The server works out the legible shades. The old ones stay until the new have come.
function showColour() {
  const [old, fresh] = [sheet, sheet.cloneNode()];
  fresh.href = `${old.href.split("?")[0]}?${new URLSearchParams({ colour: colour.value })}`;
  fresh.addEventListener("load", () => old.remove());
  old.after(fresh);
  sheet = fresh;
}

function showEmblem(picture) {
  picture?.classList.add("emblem");
  place.replaceChildren(picture ?? "");
}

function showChoice() {
  showEmblem(form.querySelector(".marks label:has(:checked) :is(svg, img)")?.cloneNode(true));
}

colour.addEventListener("input", () => {
  clearTimeout(timer);
  timer = setTimeout(showColour, 120);
});

for (const swatch of form.querySelectorAll(".swatches button")) {
  swatch.hidden = false;
  swatch.addEventListener("click", () => {
    colour.value = swatch.value;
    showColour();
  });
}

form.querySelector(".marks").addEventListener("change", () => {
  file.value = "";
  file.setCustomValidity("");
  showChoice();
});

file.addEventListener("change", () => {
  const [chosen] = file.files;
  file.setCustomValidity(chosen?.size > Number(form.dataset.mostBytes) ? form.dataset.tooLarge : "");
  if (!chosen || !file.reportValidity()) return showChoice();
  emblem.value = "picture";
  form.querySelector(".marks label:has(:checked)").hidden = false;
  const reader = new FileReader();
  reader.addEventListener("load", () => showEmblem(Object.assign(new Image(), { src: reader.result, alt: "" })));
  reader.readAsDataURL(chosen);
});

description.addEventListener("input", () => {
  document.querySelector("[data-description]").textContent = description.value;
});

// After a refusal the form holds choices that are not saved.
if (form.querySelector("[role=alert]")) {
  showColour();
  showChoice();
}
