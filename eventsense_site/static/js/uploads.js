// Drop areas: show that they take the file, refuse one that is too large before it is sent, and show the wait.

for (const area of document.querySelectorAll(".drop")) {
  const input = area.querySelector("input");
  const waiting = area.querySelector("progress");
  const { largest, tooLarge } = input.form.dataset;

  for (const kind of ["dragenter", "dragleave", "drop"]) {
    input.addEventListener(kind, () => area.classList.toggle("dragged-over", kind === "dragenter"));
  }
  input.addEventListener("change", () => {
    const size = [...input.files].reduce((sum, file) => sum + file.size, 0);
    input.setCustomValidity(size > Number(largest) ? tooLarge : "");
  });
  input.form.addEventListener("submit", () => (waiting.hidden = false));
  window.addEventListener("pageshow", ({ persisted }) => {
    if (!persisted) return;
    waiting.hidden = true;
    input.form.reset();
  });
}
