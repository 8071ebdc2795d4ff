// Shows a round's marks as a grid, in the order of its printed answers.

import { box, byId, select } from "./dom.js";

export const ABSENT = "absent";
const grid = box("grid");

/** The cells whose typing is being stored or was refused, and must be left as it is. */
export const unsettled = new Set();
/** @type {Round | undefined} the one that the grid was made for */
let gridRound;

export const chosenRound = () => Number(select("past_round").value);

/** @param {Grid} marks @param {MarkedTable} table @param {MarkedTable["pupils"][0]} pupil */
function isMarked(marks, table, { id, letters }) {
  const { answers, solved } = marks[id] ?? {};
  return Boolean(letters ? answers : answers || solved || marks[table.key]?.solved);
}

/** @param {Round} round @param {Grid} marks */
function countMarked(round, marks = {}) {
  const seats = round.tables.flatMap((table) => table.pupils.map((p) => isMarked(marks, table, p)));
  return { done: seats.filter(Boolean).length, all: seats.length };
}

/** An absence or a note may be entered ahead, so those alone do not make a round marked. */
export const showsPlay = (/** @type {Cells} */ { solved, answers, verdicts }) =>
  solved || verdicts || (answers && answers !== ABSENT);

export function lastMarked(/** @type {Marks} */ marks) {
  const played = Object.entries(marks).filter(([, own]) => Object.values(own).some(showsPlay));
  return Math.max(0, ...played.map(([round]) => Number(round)));
}

const copyOf = (/** @type {string} */ template) =>
  /** @type {HTMLElement} */ (
    byId(template, HTMLTemplateElement).content.children[0]?.cloneNode(true)
  );

/** @param {MarkedTable} table */
function makeTable({ key, group, puzzles, pupils }) {
  const made = copyOf("marked-table");
  const head = /** @type {HTMLElement} */ (made.firstElementChild);
  made.ariaLabel = `Group ${group}`;
  head.querySelector("b")?.append(made.ariaLabel);
  head.querySelector("input")?.setAttribute("aria-label", `Solved by group ${group}`);
  Object.assign(made.dataset, { puzzles });
  head.dataset.key = key;
  for (const { id, letters, last } of pupils) {
    const row = copyOf("marked-pupil");
    Object.assign(row.dataset, { key: id, letters, last });
    // With letters to type, x does what the button does, and Tab need not stop there.
    row.querySelector("input")?.toggleAttribute("hidden", !letters);
    row.querySelector("button")?.setAttribute("tabindex", letters ? "-1" : "0");
    made.append(row);
  }
  return made;
}

/** @param {HTMLElement} row @param {Cells} cells */
function resultWords(row, { answers = "", verdicts = {} }) {
  const { letters, last = "" } = row.dataset;
  if (letters === undefined) return `solved, of ${row.parentElement?.dataset.puzzles}`;
  const kept = Object.entries(verdicts).map(([deal, verdict]) => `deal ${deal} ${verdict}`);
  const right = [...letters].filter((letter, place) => letter === answers[place]).length;
  const left = letters.length - answers.length;
  const odd = [...last].findIndex((letter, place) => (answers[place] ?? "") > letter);
  const doubt = odd < 0 ? "" : `, but question ${odd + 1} has no ${answers[odd]}`;
  const score = left ? `${left} to type` : `${right} of ${letters.length}${doubt}`;
  return [...(answers && answers !== ABSENT ? [score] : []), ...kept].join(", ");
}

/** Put back what any refused cells held, and say if there were any. */
export function dropRefused() {
  const refusals = grid.querySelectorAll(".refused");
  for (const words of refusals) words.remove();
  for (const cell of unsettled) Object.assign(cell, { ariaInvalid: null }).dataset.refused = "";
  unsettled.clear();
  return refusals.length > 0;
}

/** @param {Round[]} rounds @param {Draft | undefined} draft */
export function showMarks(rounds, draft) {
  const round = rounds[chosenRound() - 1];
  const marks = draft?.marks?.[chosenRound()] ?? {};
  const names = new Map(draft?.pupils.map(({ id, name }) => [String(id), name]));
  if (round !== gridRound) {
    grid.replaceChildren(...(round?.tables.map(makeTable) ?? []));
    unsettled.clear();
    gridRound = round;
  }
  for (const row of /** @type {NodeListOf<HTMLElement>} */ (grid.querySelectorAll("[data-key]"))) {
    const { key = "" } = row.dataset;
    fillRow(row, marks[key] ?? {}, names.get(key) ?? "");
  }
  const { done = 0, all = 0 } = round ? countMarked(round, marks) : {};
  box("marked-count").textContent = round
    ? `${done} of ${all} pupils are marked.`
    : "Choose a round.";
}

/** @param {HTMLElement} row @param {Cells} cells @param {string} name */
function fillRow(row, cells, name) {
  row.querySelector("bdi")?.replaceChildren(name);
  row.querySelector("button")?.setAttribute("aria-pressed", String(cells.answers === ABSENT));
  for (const control of /** @type {NodeListOf<HTMLElement>} */ (
    row.querySelectorAll("[data-label]")
  )) {
    control.ariaLabel = `${control.dataset.label}, ${name}`;
  }
  for (const cell of row.querySelectorAll("input")) {
    const value = cells[/** @type {Column} */ (cell.dataset.cell)] ?? "";
    if (!unsettled.has(cell) && cell.value !== value) cell.value = value;
  }
  const [output, words] = [row.querySelector("output"), resultWords(row, cells)];
  if (output && output.value !== words) output.value = words;
}
