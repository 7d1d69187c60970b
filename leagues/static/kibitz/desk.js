// The desk's pages work without scripts. With them, nothing typed is lost and the keyboard is enough.
import "./desk-following.js";
import "./desk-saving.js";
import "./desk-typing.js";

// Ticked names remember the order in which they were ticked: that is the seat order.
const seating = document.querySelector("[data-seating]");
if (seating) {
  const boxes = [...seating.querySelectorAll("[name=entries]")];
  const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  const number = () => {
    const ticked = boxes.filter((box) => box.checked).map((box) => box.value);
    const earlier = seating.elements.order.value.split(" ").filter((id) => ticked.includes(id));
    const order = [...new Set([...earlier, ...ticked])];
    seating.elements.order.value = order.join(" ");
    for (const box of boxes) {
      if (box.checked) box.nextElementSibling.dataset.seat = order.indexOf(box.value) + 1;
      else delete box.nextElementSibling.dataset.seat;
    }
  };
  seating.addEventListener("change", number);
  seating.querySelector("[data-filter]")?.addEventListener("input", ({ target }) => {
    for (const { parentElement: label, checked } of boxes) {
      label.hidden = !checked && !plain(label.textContent).includes(plain(target.value));
    }
  });
  number();
}

// The server says how long is left, since a laptop's own clock may be wrong.
function tick() {
  const clock = document.querySelector("[data-seconds]");
  if (!clock) return;
  clock.endsAt ??= Date.now() + 1000 * clock.dataset.seconds;
  const left = Math.max(Math.round((clock.endsAt - Date.now()) / 1000), 0);
  clock.textContent = left ? `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}` : clock.dataset.over;
  clock.classList.toggle("over", !left);
}
tick();
document.addEventListener("kibitz:arrived", tick);
setInterval(tick, 500);

// The clock's form is outside the refreshed part, and must follow it to a new round.
document.addEventListener("kibitz:refreshed", () => {
  tick();
  const live = document.querySelector("[data-live]");
  const form = document.querySelector(".clock-form form");
  if (form) form.action = live.dataset.clock;
  else if (live.dataset.clock && !document.querySelector(".jump")) location.reload();
});
