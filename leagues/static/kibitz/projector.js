// Shows one slide at a time and runs the clock. live.js replaces the slides when they change.
(() => {
  const SLIDE_SECONDS = 12;
  const IDLE_SECONDS = 3;
  const NAME_SIZES = [1, 0.9, 0.8, 0.72, 0.64, 0.56, 0.48, 0.4];
  const pause = document.getElementById("pause");
  let current = 0;
  let turning;
  let idling;
  // How far the server's clock is ahead of this computer's, in milliseconds.
  let skew = 0;

  const isPaused = () => pause.getAttribute("aria-pressed") === "true";

  function show() {
    const slides = document.querySelectorAll(".slide");
    current = ((current % slides.length) + slides.length) % slides.length;
    slides.forEach((slide, index) => (slide.hidden = index !== current));
    slides[current].querySelectorAll("tbody th").forEach(fit);
    tick();
  }

  // Makes a name smaller until it adds nothing to the height of its row.
  function fit(name) {
    name.style.setProperty("--fit", 0.01);
    const room = name.offsetHeight;
    for (const size of NAME_SIZES) {
      name.style.setProperty("--fit", size);
      if (name.offsetHeight <= room) break;
    }
  }

  function turn(by) {
    current += by;
    show();
    clearTimeout(turning);
    if (!isPaused()) turning = setTimeout(turn, 1000 * SLIDE_SECONDS, 1);
  }

  function tick() {
    const { ends, timeUp } = document.getElementById("live").dataset;
    const left = Math.ceil(Number(ends) - (Date.now() + skew) / 1000);
    const digits = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    for (const clock of document.querySelectorAll(".clock")) {
      clock.textContent = left > 0 ? digits : timeUp;
      clock.classList.toggle("running", left > 0);
      clock.classList.toggle("up", left <= 0);
    }
  }

  async function compareClocks() {
    const response = await fetch(location.href, { method: "HEAD", cache: "no-store" });
    const ahead = Date.parse(response.headers.get("Date")) - Date.now();
    // The header has whole seconds only.
    if (Math.abs(ahead) > 3000) skew = ahead;
  }

  function wake() {
    document.body.classList.remove("idle");
    clearTimeout(idling);
    idling = setTimeout(() => document.body.classList.add("idle"), 1000 * IDLE_SECONDS);
  }

  const keepScreenOn = () => navigator.wakeLock?.request("screen").catch(() => {});

  pause.addEventListener("click", () => {
    pause.setAttribute("aria-pressed", String(!isPaused()));
    turn(0);
  });
  for (const button of document.querySelectorAll("[data-turn]")) {
    button.addEventListener("click", () => turn(Number(button.dataset.turn)));
  }
  document.getElementById("full-screen").addEventListener("click", () => {
    if (document.fullscreenElement) document.exitFullscreen();
    else document.documentElement.requestFullscreen?.();
  });
  document.addEventListener("keydown", (event) => {
    const by = { ArrowLeft: -1, PageUp: -1, ArrowRight: 1, PageDown: 1 }[event.key];
    if (by) turn(by);
  });
  document.addEventListener("kibitz:refreshed", show);
  addEventListener("resize", show);
  document.addEventListener("pointermove", wake);
  document.addEventListener("pointerdown", wake);
  document.addEventListener("visibilitychange", keepScreenOn);

  document.getElementById("controls").hidden = false;
  setInterval(tick, 250);
  compareClocks().catch(() => {});
  keepScreenOn();
  wake();
  turn(0);
})();
