// An open "More" lies over the page, so a tap elsewhere or Esc puts it away.
addEventListener("click", ({ target }) => {
  const more = document.querySelector(".menu details[open]");
  if (more && !more.contains(target)) more.open = false;
});
addEventListener("keydown", ({ key }) => {
  const more = document.querySelector(".menu details[open]");
  if (!more || key !== "Escape") return;
  more.open = false;
  more.querySelector("summary").focus();
});
