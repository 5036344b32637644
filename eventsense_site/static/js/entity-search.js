// Autocomplete over the catalogue that the page carries, by any word of a title, an alias or a person's name.

const MOST_SHOWN = 7;

const wordsOf = (text) => text.normalize("NFKD").toLowerCase().replace(/\p{M}/gu, "").replaceAll("ς", "σ").match(/[\p{L}\p{N}]+/gu) ?? [];

const catalogue = JSON.parse(document.getElementById("catalogue")?.textContent ?? "[]").map((entity) => ({
  ...entity,
  titleWords: wordsOf(entity.title),
  words: wordsOf(`${entity.title} ${entity.detail} ${entity.cast}`),
}));

function search(typed) {
  const beginnings = wordsOf(typed);
  const fits = (words) => beginnings.every((beginning) => words.some((word) => word.startsWith(beginning)));
  const rank = (entity) => (fits(entity.titleWords) ? entity.titleWords.length : 1000);
  const found = beginnings.length ? catalogue.filter((entity) => fits(entity.words)) : [];
  return found.sort((a, b) => rank(a) - rank(b)).slice(0, MOST_SHOWN);
}

export function attachEntitySearch(input, onPick) {
  const list = document.getElementById(input.getAttribute("aria-controls"));
  let found = [];
  let selected = 0;

  function option(entity, index) {
    const item = Object.assign(document.createElement("li"), { id: `entity-option-${index}`, role: "option" });
    item.ariaSelected = index === selected;
    item.append(entity.title, Object.assign(document.createElement("small"), { textContent: entity.detail }));
    item.addEventListener("mousedown", () => onPick(entity));
    return item;
  }

  function show(entities, index = 0) {
    [found, selected] = [entities, index];
    list.replaceChildren(...found.map(option));
    list.hidden = !found.length;
    input.ariaExpanded = !list.hidden;
    input.setAttribute("aria-activedescendant", list.children[selected]?.id ?? "");
  }

  input.addEventListener("input", () => show(search(input.value)));
  input.addEventListener("blur", () => {
    input.value = "";
    show([]);
  });
  input.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1, Enter: 0 }[event.key];
    if (step === undefined) return;
    event.preventDefault();
    if (!found.length) return;
    if (step) show(found, (selected + step + found.length) % found.length);
    else onPick(found[selected]);
  });
}
