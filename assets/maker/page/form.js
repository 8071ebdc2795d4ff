// The form's values, and which of its controls the chosen job shows.
import { box, byId, contents, input } from "./dom.js";

export const form = byId("maker", HTMLFormElement);

/** @returns {string} kit, class or booklet */
export const job = () => /** @type {RadioNodeList} */ (form.elements.namedItem("job")).value;

const controls = () =>
  /** @type {HTMLInputElement[]} */ ([
    ...form.querySelectorAll("[name]:not([type=radio], [type=file])"),
  ]);

export function showJob() {
  for (const part of /** @type {NodeListOf<HTMLElement>} */ (form.querySelectorAll("[data-for]"))) {
    part.hidden = !part.dataset.for?.split(" ").includes(job());
  }
}

/** Give the values of the controls that the job shows, folded away or not. */
export function values() {
  const shown = controls().filter((control) => !control.closest("[hidden]"));
  const pairs = shown.map((c) => [c.name, c.type === "checkbox" ? c.checked : c.value]);
  return { ...Object.fromEntries(pairs), font: input("font").files?.[0]?.name };
}

export const fontFile = () => contents(input("font").files ?? []);

/** Set the controls that these values name, and give the names of those that are not on offer. */
export function fill(/** @type {Record<string, unknown>} */ given) {
  const known = controls().map(({ name }) => name);
  const refused = Object.keys(given).filter((name) => !known.includes(name));
  for (const control of controls().filter(({ name }) => name in given)) {
    const [value, was] = [given[control.name], control.value];
    if (control.type === "checkbox") control.checked = value === true;
    else control.value = String(value ?? "");
    if (control instanceof HTMLSelectElement && control.selectedIndex < 0) {
      control.value = was;
      refused.push(control.name);
    }
  }
  showChanged();
  return refused;
}

const foldedAway = () => controls().filter((control) => control.closest("#more"));

/** @param {HTMLInputElement | HTMLSelectElement} control */
function usualValue(control) {
  if (control instanceof HTMLSelectElement) return control.options[0]?.value;
  return control.type === "checkbox" ? false : control.defaultValue;
}

export const resetRarerOptions = () =>
  fill(Object.fromEntries(foldedAway().map((control) => [control.name, usualValue(control)])));

/** Name the rarer options that are set, since they are out of sight. */
function showChanged() {
  const now = values();
  const changed = foldedAway().filter((c) => c.name in now && now[c.name] !== usualValue(c));
  const labels = changed.map((control) => control.labels?.[0]?.textContent);
  box("changed").textContent = labels.length ? ` (set: ${labels.join(", ")})` : "";
}

form.addEventListener("change", () => queueMicrotask(showChanged));
