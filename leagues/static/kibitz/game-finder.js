// Lists the games that go by what is typed. Picking one sets the form's menu of games.
import { finds } from "./searching.js";

const finder = document.querySelector(".game-finder");
const search = finder.querySelector("input");
const rows = [...finder.querySelectorAll("[data-names]")];
// Games are written as one word or several: Sixty-six, sixtysix.
const joined = (text) => text.replace(/[^\p{L}\p{M}\p{N}|]/gu, "");

function show() {
  const wanted = joined(search.value);
  for (const row of rows) row.hidden = !wanted || !finds(wanted, joined(row.dataset.names));
  finder.querySelector("[data-none]").hidden = !wanted || rows.some((row) => !row.hidden);
}

function pick(button) {
  const menu = search.form.elements.game;
  menu.value = button.value;
  search.value = "";
  show();
  menu.focus();
  menu.dispatchEvent(new Event("input", { bubbles: true }));
}

finder.hidden = false;
search.addEventListener("input", show);
search.addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  const found = rows.filter((row) => !row.hidden).map((row) => row.querySelector("button"));
  if (found.length === 1) pick(found[0]);
  else found[0]?.focus();
});
for (const button of finder.querySelectorAll("button")) button.addEventListener("click", () => pick(button));
