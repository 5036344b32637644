// The little that HTML and htmx cannot do. Pages work without it, less their charts.

htmx.onLoad(async (root) => {
  const figures = root.matches("[data-spec]") ? [root] : root.querySelectorAll("[data-spec]");
  if (figures.length) {
    const { draw } = await import("./charts.js");
    figures.forEach(draw);
  }
});

function closeMenus(except) {
  for (const menu of document.querySelectorAll("details.menu[open]")) menu.open = menu.contains(except);
}

document.addEventListener("click", (event) => closeMenus(event.target));

document.addEventListener("keydown", (event) => {
  if (event.key !== "Escape") return;
  event.target.closest("details.menu[open]")?.querySelector("summary").focus();
  closeMenus(null);
});

document.addEventListener("change", (event) => event.target.closest("form[data-autosubmit]")?.requestSubmit());

document.addEventListener("submit", (event) => {
  const question = event.submitter?.dataset.confirm ?? event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

// Addresses hold each filter once, with its last value, and no empty ones.
document.addEventListener("formdata", ({ target, formData }) => {
  if (!target.matches("[data-tidy]")) return;
  for (const { name, value } of target.querySelectorAll("[name]:not([type=hidden])")) {
    if (value) formData.set(name, value);
    else formData.delete(name);
  }
});

// New results must not replace a page under a reader who is typing or choosing.
document.addEventListener("htmx:before:swap", (event) => {
  const { target, sourceElement } = event.detail.ctx;
  if (!sourceElement.matches("[data-refresh]")) return;
  if (target.querySelector("details[open], form:focus-within, .post form, [form]:checked")) event.preventDefault();
});

// Networks remove pictures. Errors do not bubble, and some come before this script runs.
const hideBroken = (image) => image.closest?.("[data-picture]")?.remove();
document.addEventListener("error", (event) => hideBroken(event.target), true);
[...document.images].filter((image) => image.complete && !image.naturalWidth).forEach(hideBroken);

const connectionLost = document.getElementById("connection-lost");
document.addEventListener("htmx:after:request", ({ detail }) => (connectionLost.hidden = detail.ctx.response.raw.ok));
document.addEventListener("htmx:error", () => (connectionLost.hidden = false));

document.querySelector(".event-nav .tabs [aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });
