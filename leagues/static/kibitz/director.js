// Conveniences on the director's pages, all of which also work without them.
import { findsRow } from "./searching.js";

(() => {
  const all = (selector, root = document) => [...root.querySelectorAll(selector)];

  async function post(form, name, value) {
    const body = new URLSearchParams(new FormData(form));
    body.append(name, value);
    const response = await fetch(form.action, { method: "POST", body });
    if (!response.ok) throw new Error(response.statusText);
    return new DOMParser().parseFromString(await response.text(), "text/html");
  }

  function refresh(page, ids) {
    const focused = document.activeElement?.id;
    for (const id of ids) {
      const [old, fresh] = [document, page].map((root) => root.getElementById(id));
      for (const open of all("details[open][id]", old)) page.getElementById(open.id)?.setAttribute("open", "");
      old.replaceChildren(...fresh.childNodes);
    }
    if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  }

  // The server knows which options a game or format has, and what they lead to.
  for (const form of all("[data-preview]")) {
    let latest = 0;
    let timer;
    let reshaped = false;
    async function preview(turn) {
      try {
        const page = await post(form, "preview", "1");
        if (turn !== latest) return;
        const parts = all(reshaped ? "[data-previewed], [data-reshaped]" : "[data-previewed]", form);
        refresh(page, parts.map((part) => part.id));
        reshaped = false;
      } catch {
        // The next change tries again, and saving checks everything.
      }
      if (turn === latest) form.removeAttribute("aria-busy");
    }
    form.addEventListener("input", ({ target }) => {
      if (target.matches("[data-filter]")) return;
      reshaped ||= target.matches("[data-reshapes]");
      form.setAttribute("aria-busy", "true");
      clearTimeout(timer);
      timer = setTimeout(preview, reshaped ? 0 : 300, ++latest);
    });
  }

  for (const box of all("[data-filtered]")) {
    all("[data-needs-script]", box).forEach((part) => (part.hidden = false));
    const filter = box.querySelector("[data-filter]");
    filter.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
    filter.addEventListener("input", () => {
      for (const row of all("[data-name]", box)) row.hidden = !findsRow(filter.value, row);
    });
    for (const button of all("[data-tick]", box)) {
      button.addEventListener("click", () => {
        for (const tick of all("[data-name]:not([hidden]) input", box)) tick.checked = button.dataset.tick === "all";
        box.dispatchEvent(new Event("input", { bubbles: true }));
      });
    }
  }

  // A double click must not make two events, penalties or tickets.
  for (const form of all("main form[method=post]:not([data-ticks])")) {
    let sentAt = -Infinity;
    addEventListener("pageshow", () => (sentAt = -Infinity));
    form.addEventListener("submit", (event) => {
      if (event.timeStamp - sentAt < 5000) event.preventDefault();
      else sentAt = event.timeStamp;
    });
  }

  // At the door, a tick must not cost the place in the list.
  for (const form of all("[data-ticks]")) {
    let saving = Promise.resolve();
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      const { name, value } = event.submitter;
      const row = event.submitter.closest("tr").id;
      saving = saving
        .then(async () => refresh(await post(form, name, value), [row, "tally"]))
        .catch(() => {
          form.append(Object.assign(document.createElement("input"), { type: "hidden", name, value }));
          form.submit();
        });
    });
  }
})();
