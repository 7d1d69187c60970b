// Ticking who is here: one tick for each name, and a running count. The page also works without.
(() => {
  const form = document.querySelector("[data-turnout]");
  const all = (selector) => [...form.querySelectorAll(selector)];

  function count() {
    const [present, rested] = ["present", "rested"].map((name) => all(`[name=${name}]:checked`).length);
    const counts = { present, rested, absent: all("[data-name]").length - present - rested };
    for (const figure of all("[data-count]")) figure.textContent = counts[figure.dataset.count];
  }

  form.addEventListener("change", ({ target }) => {
    for (const tick of target.closest("[data-name]")?.querySelectorAll("input") ?? []) {
      if (tick !== target) tick.checked = false;
    }
    count();
  });
  form.querySelector("[data-everyone]").addEventListener("click", () => {
    for (const row of all("[data-members] [data-name]:not([hidden])")) {
      row.querySelector("[name=present]").checked = !row.querySelector("[name=rested]").checked;
    }
    count();
  });
  addEventListener("pageshow", count);
  count();
})();
