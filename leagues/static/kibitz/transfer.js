// Once the reading has changed, the preview is out of date: look again before importing.
const form = document.getElementById("preview");
form.addEventListener("input", (event) => {
  const needsNoLook = event.target.name === "event_name" || event.target.closest(".differences");
  if (needsNoLook || !form.elements.import) return;
  form.elements.import.disabled = true;
  form.elements.import.classList.remove("primary");
  form.elements.preview.classList.add("primary");
});
