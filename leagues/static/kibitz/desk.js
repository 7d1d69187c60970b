// The desk's pages work without scripts. With them, nothing typed is lost and the keyboard is enough.
import "./desk-following.js";
import "./desk-saving.js";
import "./desk-seating.js";
import "./desk-typing.js";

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
