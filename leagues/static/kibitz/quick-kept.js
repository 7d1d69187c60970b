// Lists the kept matches on the front page: those still going on, and the one that finished last.
import { forgetMatch, keptMatches } from "./quick-store.js";

const section = document.querySelector("[data-kept]");

function row({ id, address, title, state }) {
  const item = section.querySelector("template").content.cloneNode(true);
  item.querySelector("a").href = address;
  item.querySelector("strong").textContent = title;
  item.querySelector("span").textContent = state;
  item.querySelector("button").addEventListener("click", ({ target }) => {
    if (!confirm(target.dataset.question)) return;
    forgetMatch(id);
    list();
  });
  return item;
}

function list() {
  const all = keptMatches();
  const latestOver = all.find(({ isOver }) => isOver);
  const shown = all.filter((each) => !each.isOver || each === latestOver);
  section.querySelector("ul").replaceChildren(...shown.map(row));
  section.hidden = !shown.length;
}

// Back may bring the page out of the browser's memory.
addEventListener("pageshow", list);
list();
