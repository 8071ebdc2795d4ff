// The form's values, and which of its controls the chosen job shows.
import { box, byId, input } from "./dom.js";

export const form = byId("maker", HTMLFormElement);

/** @returns {string} kit, class, club, booklet or questions */
export const job = () => /** @type {RadioNodeList} */ (form.elements.namedItem("job")).value;

const controls = () =>
  /** @type {HTMLInputElement[]} */ ([
    ...form.querySelectorAll("[name]:not([name=job], [name=activity], [type=file])"),
  ]);

/** @param {HTMLInputElement} control */
const valueOf = (control) => (control.type === "checkbox" ? control.checked : control.value);

/** @param {HTMLInputElement | HTMLSelectElement} control */
function usualValue(control) {
  if (control instanceof HTMLSelectElement) return control.options[0]?.value ?? "";
  return control.type === "checkbox" ? false : control.defaultValue;
}

/** @param {HTMLInputElement[]} some @param {(control: HTMLInputElement) => unknown} read */
const byName = (some, read) => Object.fromEntries(some.map((one) => [one.name, read(one)]));

/** @type {Font | undefined} */
let font;

export function showJob() {
  for (const part of /** @type {NodeListOf<HTMLElement>} */ (form.querySelectorAll("[data-for]"))) {
    part.hidden = !part.dataset.for?.split(" ").includes(job());
  }
  showChanged();
}

/** Give the values of the controls that the job shows, folded away or not. */
export function values() {
  const shown = controls().filter((control) => !control.closest("[hidden]"));
  return { ...byName(shown, valueOf), font: font?.file };
}

const settingControls = () => controls().filter((control) => !control.closest("[data-own]"));

/** Give the values that a kit and a class each have their own of. */
export const settings = () => byName(settingControls(), valueOf);
export const usualSettings = () => byName(settingControls(), usualValue);

export const chosenFont = () => font;

/** @returns {Files} */
export const fontFile = () => (font ? { [font.file]: font.bytes } : {});

/** Use a font of the host's own, or none. A class may also have one in its folder. */
export function useFont(/** @type {Font | undefined} */ chosen, inFolder = "") {
  font = chosen;
  input("font").value = "";
  const name = font?.file ?? inFolder;
  box("font-in-use").textContent = name && `In use: ${name}`;
}

/** Set the controls that these values name, and give the names of those that are not on offer. */
export function fill(/** @type {Record<string, unknown>} */ given) {
  const refused = [];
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

/** Name the rarer options that are set, since they are out of sight. */
function showChanged() {
  const foldedAway = controls().filter((one) => one.closest("#more") && !one.closest("[hidden]"));
  const changed = foldedAway.filter((control) => valueOf(control) !== usualValue(control));
  const labels = changed.map((control) => control.labels?.[0]?.textContent);
  box("changed").textContent = labels.length ? ` (set: ${labels.join(", ")})` : "";
}

/** Give the settings that are not as the page came. */
export const changedSettings = () =>
  byName(
    settingControls().filter((control) => valueOf(control) !== usualValue(control)),
    valueOf,
  );

form.addEventListener("change", () => queueMicrotask(showChanged));
