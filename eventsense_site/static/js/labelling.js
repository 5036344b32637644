// The labelling tool's keys.

import { attachEntitySearch } from "./entity-search.js";

const form = () => document.getElementById("labelling");
const questions = () => [...form().querySelectorAll(".question")];
const current = () => form().querySelector(".question.current");

function mark(question) {
  for (const each of questions()) each.classList.toggle("current", each === question);
}

function goTo(question) {
  mark(question);
  form().focus({ preventScroll: true });
}

function move(step) {
  const all = questions();
  goTo(all[all.indexOf(current()) + step] ?? current());
}

function answer(number) {
  const choice = current()?.querySelectorAll("[type=radio]")[number - 1];
  if (!choice) return;
  choice.checked = true;
  move(1);
}

function remove(question) {
  if (!question?.querySelector("[data-remove]")) return;
  const next = question.nextElementSibling.matches(".question") ? question.nextElementSibling : question.previousElementSibling;
  question.remove();
  goTo(next);
}

function add(entity) {
  let question = questions().find((each) => each.querySelector("[name=entities]")?.value === entity.key);
  if (!question) {
    question = document.getElementById("new-target").content.firstElementChild.cloneNode(true);
    question.ariaLabel = question.querySelector("b").textContent = entity.title;
    question.querySelector("[name=entities]").value = entity.key;
    for (const choice of question.querySelectorAll("[type=radio]")) choice.name = `toward:${entity.key}`;
    document.getElementById("entity-picker").before(question);
  }
  // The post's own sentiment comes first, whichever order the annotator works in.
  goTo(questions()[0].querySelector(":checked") ? question : questions()[0]);
}

function actionFor({ code, key, target }) {
  if (key === "Escape") return () => goTo(current());
  if (target.matches("input:not([type=radio]), select, textarea")) return null;
  if (key === "Enter" && target.matches("a, button, summary")) return null;
  const digit = /^(?:Digit|Numpad)([1-9])$/.exec(code)?.[1];
  if (digit) return () => answer(digit);
  if (key === "ArrowDown" || key === "ArrowUp") return () => move(key === "ArrowDown" ? 1 : -1);
  // A Latin letter goes by its name and any other by its position, so the keys also work on a Greek keyboard.
  const name = key === "Enter" ? key : /^[a-z]$/i.test(key) ? `Key${key.toUpperCase()}` : code;
  if (name === "KeyX") return () => remove(current());
  const control = form().querySelector(`[data-key="${name}"]`);
  return control && (() => (control.matches("input") ? control.focus() : control.click()));
}

function start() {
  goTo(questions()[0]);
  const search = document.getElementById("entity-search");
  if (search) attachEntitySearch(search, add);
}

if (form()) {
  start();
  htmx.onLoad((root) => root === form() && start());
  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
    const action = actionFor(event);
    if (!action) return;
    event.preventDefault();
    // A held Enter would confirm posts that nobody has read.
    if (!event.repeat) action();
  });
  document.addEventListener("focusin", ({ target }) => target.closest(".question") && mark(target.closest(".question")));
  document.addEventListener("click", ({ target }) => target.closest("[data-remove]") && remove(target.closest(".question")));
}
