// The table of pupils, and reading a class list into it.
import { box, byId, contents, input, showLines } from "./dom.js";
import { values } from "./form.js";
import { work } from "./work.js";

const body = byId("pupil-rows", HTMLTableSectionElement);
const names = byId("names", HTMLTextAreaElement);
const PASTED = "pasted names.txt";
/** @type {Files} the list that was read last, to be read again another way */
let lastList = {};
/** @type {HTMLTableRowElement[]} the rows that it gave */
let lastRows = [];
let asStored = "[]";

export const hasEdits = () => Boolean(names.value.trim()) || JSON.stringify(pupils()) !== asStored;

const cells = (/** @type {Element} */ row) =>
  /** @type {HTMLInputElement[]} */ ([...row.querySelectorAll("[data-column]")]);

/** @returns {Pupil[]} */
export const pupils = () =>
  [...body.rows].map((row) => {
    const typed = (/** @type {HTMLInputElement} */ c) =>
      c.type !== "checkbox" || c.checked ? c.value : "";
    return /** @type {Pupil} */ (
      Object.fromEntries(cells(row).map((c) => [c.dataset.column, typed(c)]))
    );
  });

function renumber() {
  [...body.rows].forEach((row, place) => {
    row.cells[0]?.replaceChildren(String(place + 1));
    for (const control of /** @type {NodeListOf<HTMLElement>} */ (
      row.querySelectorAll("[data-label]")
    )) {
      control.ariaLabel = `${control.dataset.label}, row ${place + 1}`;
    }
  });
  box("pupil-table").hidden = !body.rows.length;
  box("pupil-count").textContent =
    body.rows.length === 1 ? "1 pupil" : `${body.rows.length} pupils`;
}

function addRow(/** @type {Partial<Pupil>} */ pupil) {
  const row = /** @type {HTMLTableRowElement} */ (
    byId("pupil", HTMLTemplateElement).content.children[0]?.cloneNode(true)
  );
  for (const cell of cells(row)) {
    const value = [pupil[cell.dataset.column ?? ""] ?? []].flat().join("; ");
    if (cell.type === "checkbox") cell.checked = Boolean(value);
    else cell.value = value;
  }
  row.querySelector("button")?.addEventListener("click", () => {
    row.remove();
    renumber();
    box("add-pupil").focus();
  });
  return body.appendChild(row);
}

/** Show the pupils as they are stored. */
export function showPupils(/** @type {Pupil[]} */ listed) {
  fillTable(listed);
  names.value = "";
  asStored = JSON.stringify(pupils());
}

function fillTable(/** @type {Pupil[]} */ listed) {
  body.replaceChildren();
  listed.forEach(addRow);
  renumber();
  showLines(box("reading"), []);
  [lastList, lastRows] = [{}, []];
}

/** Add a list's pupils to the table, and say how the reading went. */
async function readList(/** @type {Files} */ list) {
  const [name] = Object.keys(list);
  const again = list === lastList;
  const request = async () => /** @type {[object, Files]} */ ([{ ...values(), list: name }, list]);
  if (!again) [lastList, lastRows] = [list, []];
  showLines(box("reading"), []);
  const reply = await work("list", request, "roster");
  if (!reply?.pupils) return "failed";
  for (const row of lastRows) row.remove();
  const there = new Set(pupils().map((pupil) => pupil.name));
  const known = reply.pupils.filter((pupil) => there.has(pupil.name)).map((pupil) => pupil.name);
  lastRows = reply.pupils.filter((pupil) => !there.has(pupil.name)).map(addRow);
  renumber();
  const left = known.length
    ? [`Warning: already in the table, and left as they were: ${known.join("; ")}.`]
    : [];
  showLines(box("reading"), [...(reply.notices ?? []), ...left]);
  if (name === PASTED) names.value = "";
  return reply.doubts || known.length ? "doubtful" : "clean";
}

/** Read any names that were pasted. */
export async function readPasted() {
  // The mark tells the reader that this is Unicode.
  const text = new TextEncoder().encode(`\ufeff${names.value}`);
  return names.value.trim() ? readList({ [PASTED]: text }) : "clean";
}

box("read-names").addEventListener("click", () => {
  if (names.value.trim() || !Object.keys(lastList).length) readPasted();
  else readList(lastList);
});
box("add-pupil").addEventListener("click", () => {
  const row = addRow({});
  renumber();
  cells(row)[0]?.focus();
});
box("clear-pupils").addEventListener("click", () => {
  fillTable([]);
  names.focus();
});
input("list-file").addEventListener("change", async () => {
  const list = await contents(input("list-file").files ?? []);
  input("list-file").value = "";
  if (Object.keys(list).length) readList(list);
});
addEventListener("beforeunload", (event) => hasEdits() && event.preventDefault());
// A file dropped a little off the mark would replace the page, so the whole page takes it.
document.addEventListener("dragover", (event) => {
  if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
});
document.addEventListener("drop", async (event) => {
  const file = event.dataTransfer?.files[0];
  if (!file || (event.target instanceof HTMLInputElement && event.target.type === "file")) return;
  event.preventDefault();
  if (!names.closest("[hidden]")) readList(await contents([file]));
});
