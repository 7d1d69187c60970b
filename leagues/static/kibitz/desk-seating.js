// Ticked names remember the order in which they were ticked: that makes the sides and their seats.
import { findsRow } from "./searching.js";

const form = document.querySelector("[data-seating]");
if (form) {
  const boxes = [...form.querySelectorAll("[name=entries]")];
  const ways = [...form.querySelectorAll("[name=side_size]")];
  const lineup = form.querySelector("[data-lineup]");
  const players = (side) => side.reduce((sum, box) => sum + Number(box.dataset.players), 0);
  const usual = ways.find((way) => way.checked);
  let wayWasPicked = "posted" in form.dataset;

  // As into_sides in scoring/formats/by_hand.py.
  const intoSides = (ticked, way) => {
    const sides = [];
    for (const box of ticked) {
      if (!sides.length || players(sides.at(-1)) >= Number(way?.value ?? 1)) sides.push([]);
      sides.at(-1).push(box);
    }
    return sides;
  };

  const fits = (ticked, way) => {
    const sides = intoSides(ticked, way);
    const isWhole = sides.length && players(sides.at(-1)) >= Number(way.value);
    return isWhole && sides.length >= way.dataset.fewest && sides.length <= way.dataset.most;
  };

  const show = () => {
    const order = new Set([...form.elements.order.value.split(" "), ...boxes.map((box) => box.value)]);
    const ticked = [...order].map((id) => boxes.find((box) => box.checked && box.value === id)).filter(Boolean);
    form.elements.order.value = ticked.map((box) => box.value).join(" ");
    // Four at Briscola can only be two pairs, so nobody has to say so.
    if (usual && !wayWasPicked) ([usual, ...ways].find((way) => fits(ticked, way)) ?? usual).checked = true;
    const sides = intoSides(ticked, ways.find((way) => way.checked));
    for (const box of boxes) delete box.nextElementSibling.dataset.seat;
    sides.forEach((side, index) => side.forEach((box) => (box.nextElementSibling.dataset.seat = index + 1)));
    const named = sides.map((side) => side.map((box) => box.dataset.name).join(" & "));
    if (lineup) lineup.textContent = named.join(` ${lineup.dataset.lineup} `);
  };

  form.addEventListener("click", ({ target }) => (wayWasPicked ||= ways.includes(target)));
  form.addEventListener("change", show);
  form.querySelector("[data-filter]")?.addEventListener("input", ({ target }) => {
    for (const box of boxes) box.parentElement.hidden = !box.checked && !findsRow(target.value, box);
  });
  show();
}
