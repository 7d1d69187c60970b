// Copies the code beside a button, or hands a link to the phone's share sheet. Browsers offer the sheet only over HTTPS.
for (const button of document.querySelectorAll("[data-copy]")) {
  const { share: url, title, copy, copied } = button.dataset;
  const hasSheet = url && navigator.share;
  button.hidden = false;
  if (!hasSheet) button.textContent = copy;
  button.addEventListener("click", () => {
    if (hasSheet) return navigator.share({ title, url }).catch(() => {});
    // Unlike the clipboard's own interface, this also works on a hall's plain HTTP.
    getSelection().selectAllChildren(button.closest("li, .copyable").querySelector("code"));
    if (document.execCommand("copy")) button.textContent = copied;
  });
}
