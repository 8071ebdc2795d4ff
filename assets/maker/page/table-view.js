// Shows the table of pupils, and those who are off the list.
import { box, byId, element } from "./dom.js";

const body = byId("pupil-rows", HTMLTableSectionElement);
/** The cells whose typing is being stored, and must be left as it is. */
export const beingTyped = new Set();

export const rowOf = (/** @type {number} */ id) => body.querySelector(`tr[data-pupil="${id}"]`);

/** @param {Pupil[]} pupils */
export function showPupils(pupils) {
  const listed = pupils.filter((pupil) => pupil.on_list);
  const names = new Map(listed.map((pupil) => [pupil.id, pupil.name]));
  // Rows are kept and not made again, so that none loses the caret.
  const rows = new Map([...body.rows].map((row) => [Number(row.dataset.pupil), row]));
  for (const [id, row] of rows) if (!names.has(id)) row.remove();
  let next = body.firstElementChild;
  listed.forEach((pupil, place) => {
    const row = rows.get(pupil.id) ?? newRow(pupil.id);
    if (row === next) next = row.nextElementSibling;
    else body.insertBefore(row, next);
    const apart = [...pupil.apart.map((id) => names.get(id)), pupil.unknown].filter(Boolean);
    fillRow(row, place + 1, { ...pupil, apart: apart.join("; ") });
  });
  box("pupil-table").hidden = box("table-tools").hidden = !listed.length;
  box("pupil-count").textContent = listed.length === 1 ? "1 pupil" : `${listed.length} pupils`;
  showOffList(pupils.filter((pupil) => !pupil.on_list));
}

function newRow(/** @type {number} */ id) {
  const row = /** @type {HTMLTableRowElement} */ (
    byId("pupil", HTMLTemplateElement).content.children[0]?.cloneNode(true)
  );
  row.dataset.pupil = String(id);
  return row;
}

/** @param {HTMLTableRowElement} row @param {number} number @param {Record<string, unknown>} cells */
function fillRow(row, number, cells) {
  row.cells[0]?.replaceChildren(String(number));
  const controls = /** @type {NodeListOf<HTMLInputElement>} */ (
    row.querySelectorAll("[data-label]")
  );
  for (const control of controls) {
    control.ariaLabel = `${control.dataset.label}, row ${number}`;
    if (!control.dataset.column || beingTyped.has(control)) continue;
    const value = String(cells[control.dataset.column] ?? "");
    if (control.value !== value) control.value = value;
  }
}

/** @param {Pupil[]} away */
function showOffList(away) {
  box("off-list").hidden = !away.length;
  box("off-list-count").textContent = `Off the list, and remembered: ${away.length}`;
  const items = away.map(({ id, name }) => {
    const button = element("button", { type: "button", ariaLabel: `Bring back ${name}` });
    button.append("Bring back");
    button.dataset.pupil = String(id);
    return element("li", {}, element("bdi", {}, name), button);
  });
  box("off-list-names").replaceChildren(...items);
}
