// A page that comes back with a refusal opens at it, however long the form is.
addEventListener("load", () => {
  const refusal = document.querySelector("main .field-error") ?? document.querySelector("main p.notice.error");
  if (!refusal) return;
  for (let part = refusal; (part = part.parentElement.closest("details")); ) part.open = true;
  const input = refusal.closest(".field, tr")?.querySelector("[aria-invalid]");
  if (document.activeElement === document.body) input?.focus({ preventScroll: true });
  const { top, bottom } = refusal.getBoundingClientRect();
  if (top < 0 || bottom > innerHeight) refusal.scrollIntoView({ block: "center" });
});
