// Draws Vega-Lite specs. Expressions are interpreted, because the content security policy forbids eval.

const loadScript = (name) =>
  new Promise((onload, onerror) => {
    const src = new URL(`../vendor/${name}`, import.meta.url);
    document.head.append(Object.assign(document.createElement("script"), { src, async: false, onload, onerror }));
  });

const interpreter = Promise.all(["vega.min.js", "vega-lite.min.js"].map(loadScript))
  .then(() => import("../vendor/vega-interpreter.js"))
  .then((module) => module.expressionInterpreter);

const element = (tag, textContent) => Object.assign(document.createElement(tag), { textContent });
const tip = document.body.appendChild(Object.assign(element("div"), { className: "chart-tip", hidden: true }));
const views = new Map();

function showTip(_handler, event, _item, value) {
  tip.hidden = value == null || value === "";
  if (tip.hidden) return;
  const { title, ...rows } = typeof value === "object" ? value : { title: value };
  const cells = Object.entries(rows).flatMap(([name, shown]) => [element("span", name), element("b", shown)]);
  tip.replaceChildren(...(title ? [element("strong", title)] : []), ...cells);
  tip.style.left = `${Math.max(0, Math.min(event.clientX + 14, innerWidth - tip.offsetWidth - 20))}px`;
  tip.style.top = `${Math.max(0, event.clientY - tip.offsetHeight - 10)}px`;
}

// Charts hold the event's wall-clock time as if it were UTC, which is also how the filters take it.
function zoomTo(times) {
  const [since, until] = [Math.floor(Math.min(...times) / 60000), Math.ceil(Math.max(...times) / 60000)];
  const query = new URLSearchParams(location.search);
  const asFilter = (minute) => new Date(minute * 60000).toISOString().slice(0, 16);
  query.set("since", asFilter(since));
  query.set("until", asFilter(Math.max(until, since + 1)));
  query.delete("page");
  location.search = query;
}

// A click follows the `url` of the row under it. A drag over a selection named `zoom` narrows the period.
function listen(figure, view, spec) {
  const zooms = spec.signals?.some((signal) => signal.name === "zoom");
  let pressedAt = 0;
  figure.addEventListener("pointerdown", (event) => (pressedAt = event.clientX));
  const dragged = (event) => Math.abs(event.clientX - pressedAt) > 4;
  figure.addEventListener("pointerup", (event) => {
    const [times] = zooms && dragged(event) ? Object.values(view.signal("zoom")) : [];
    if (times) zoomTo(times);
  });
  view.addEventListener("click", (event, item) => {
    if (item?.datum?.url?.startsWith("/") && !dragged(event)) location.assign(item.datum.url);
  });
}

export async function draw(figure) {
  const expr = await interpreter;
  if (!figure.isConnected || views.has(figure)) return;
  for (const [old, view] of views) {
    if (old.isConnected) continue;
    view.finalize();
    views.delete(old);
    tip.hidden = true;
  }
  const size = { width: "container", autosize: { type: "fit", contains: "padding" } };
  const { spec } = vegaLite.compile({ ...JSON.parse(figure.dataset.spec), ...size, background: null });
  const runtime = vega.parse(spec, { aria: false }, { ast: true });
  const view = new vega.View(runtime, { expr, renderer: "svg", hover: true, tooltip: showTip });
  views.set(figure, view);
  const label = figure.ariaLabel;
  await view.initialize(figure).runAsync();
  Object.assign(figure, { role: "img", ariaLabel: label, ariaRoleDescription: null }); // Vega sets its own
  figure.querySelector("svg").ariaHidden = true;
  listen(figure, view, spec);
}
