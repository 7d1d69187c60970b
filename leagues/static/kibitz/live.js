// Keeps the element marked `data-live` (seconds between looks, if not 2) up to date,
// until it is marked `data-settled`.
(() => {
  const region = () => document.querySelector("[data-live]");
  let timer;
  let shown = null;
  let misses = 0;

  function replace(fresh) {
    const old = region();
    for (const open of old.querySelectorAll("details[open][id]")) {
      fresh.querySelector(`#${CSS.escape(open.id)}`)?.setAttribute("open", "");
    }
    if (fresh.innerHTML === old.innerHTML) return;
    const focusable = (root) => [...root.querySelectorAll("a, button, summary, [tabindex]")];
    const focused = focusable(old).indexOf(document.activeElement);
    const scrolled = [...old.querySelectorAll(".scroll")].map((box) => box.scrollLeft);
    old.replaceWith(fresh);
    fresh.querySelectorAll(".scroll").forEach((box, index) => (box.scrollLeft = scrolled[index] ?? 0));
    focusable(fresh)[focused]?.focus({ preventScroll: true });
    document.dispatchEvent(new Event("kibitz:refreshed"));
  }

  async function look() {
    const asked = region();
    const response = await fetch(location.href, { cache: "no-cache", signal: AbortSignal.timeout?.(10000) });
    if (response.status === 404) return location.reload();
    if (!response.ok) throw new Error(response.statusText);
    const text = await response.text();
    if (text === shown || region() !== asked) return;
    shown = text;
    const fresh = new DOMParser().parseFromString(text, "text/html").querySelector("[data-live]");
    if (fresh) replace(fresh);
  }

  async function keepLooking() {
    if (!document.hidden && region()) {
      try {
        await look();
        misses = 0;
      } catch {
        misses += 1;
      }
      const offline = document.getElementById("offline");
      if (offline) offline.hidden = misses < 2;
    }
    wait();
  }

  function wait() {
    clearTimeout(timer);
    if (!region() || region().hasAttribute("data-settled")) return;
    const soon = region().querySelector("[data-stale]");
    timer = setTimeout(keepLooking, soon && !misses ? 700 : 1000 * (Number(region().dataset.live) || 2));
  }

  // The desk changes pages without loading a new document.
  document.addEventListener("kibitz:arrived", () => {
    shown = null;
    wait();
  });
  wait();
})();
