// Hands a link to the phone's share sheet, or else copies it. Browsers offer the sheet only over HTTPS.
for (const button of document.querySelectorAll("[data-share]")) {
  const { share: url, title, copy, copied } = button.dataset;
  button.hidden = false;
  if (!navigator.share) button.textContent = copy;
  button.addEventListener("click", () => {
    if (navigator.share) return navigator.share({ title, url }).catch(() => {});
    // Unlike the clipboard's own interface, this also works on a hall's plain HTTP.
    getSelection().selectAllChildren(button.closest("li").querySelector("code"));
    if (document.execCommand("copy")) button.textContent = copied;
  });
}
