// Setting a quick game up: Enter goes from name to name, and a preset shows its options.
document.addEventListener("keydown", (event) => {
  const { target: input } = event;
  if (event.key !== "Enter" || !input.matches(".names input") || !input.value.trim()) return;
  const next = input.parentElement.nextElementSibling?.querySelector("input");
  if (!next) return;
  event.preventDefault();
  // Or desk-typing.js, if it loads only now, would go back and select the first name.
  input.form.querySelector("[autofocus]")?.removeAttribute("autofocus");
  next.focus();
});

document.addEventListener("change", ({ target: { form, name, value } }) => {
  if (name !== "preset" || !form.dataset.presets) return;
  for (const [option, setting] of Object.entries(JSON.parse(form.dataset.presets)[value])) {
    const input = form.elements[option];
    if (input.type === "checkbox") input.checked = setting;
    else input.value = setting ?? "";
  }
  form.elements.shown.value = value;
});
