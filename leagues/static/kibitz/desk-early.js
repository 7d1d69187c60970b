// On a slow network the form is there before the desk's modules, and Enter would save half of it.
// This script alone is loaded first. From the first Enter on, it keeps the keys for desk-keys.js.
(() => {
  const keys = [];
  function hold(event) {
    if (!keys.length && (event.key !== "Enter" || event.target.type !== "text")) return;
    if (event.ctrlKey || event.metaKey || /^F\d/.test(event.key)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    keys.push(event);
  }
  addEventListener("keydown", hold, { capture: true });
  addEventListener("DOMContentLoaded", () => {
    removeEventListener("keydown", hold, { capture: true });
    if (keys.length) dispatchEvent(new CustomEvent("kibitz:typed-early", { detail: keys }));
  });
})();
