// The button stays hidden without scripts; the browser's own Print does the same.
(() => {
  const button = document.getElementById("print");
  button.hidden = false;
  button.addEventListener("click", () => window.print());
})();
