// Stores each mark as it is typed. One that cannot be right is refused in its row, and not stored.

import { change, draft, refuse, shown, withDraft } from "./class-state.js";
import { box, element, input } from "./dom.js";
import { ABSENT, chosenRound, unsettled } from "./marks-view.js";
import { clearResults } from "./results.js";
import { inTurn } from "./turns.js";

const MOST_HINTS = 99;
const grid = box("grid");

let waiting = 0;
let corrections = 0;
/** @type {WeakMap<HTMLInputElement, string>} what each cell held when its typing began */
const heldBefore = new WeakMap();

const rowOf = (/** @type {Element} */ part) =>
  /** @type {HTMLElement} */ (part.closest("[data-key]"));

/** The cells that typing runs through: each table's number, and each pupil's letters. */
const mainCells = () =>
  /** @type {HTMLInputElement[]} */ ([
    ...grid.querySelectorAll(".marked-row > input:not([hidden])"),
  ]);

/**
 * Give a cell's text as it is stored, and what is wrong with it, if anything.
 * @param {HTMLInputElement} cell @param {string} typed
 * @returns {{text: string, fault?: string | false}}
 */
function read(cell, typed) {
  const { cell: column } = cell.dataset;
  if (column === "note") return { text: typed };
  const text = typed.normalize("NFKC").toUpperCase().replace(/[–—_]/g, "-").replace(/[\s,]/g, "");
  if (column !== "answers") {
    const most =
      column === "hints" ? MOST_HINTS : Number(rowOf(cell).parentElement?.dataset.puzzles);
    const isFit = /^(\d|[1-9]\d)?$/.test(text) && Number(text) <= most;
    return { text, fault: !isFit && `Give a number from 0 to ${most}.` };
  }
  if (/^(X$|ABS|AWAY$)/.test(text)) return { text: ABSENT };
  const count = rowOf(cell).dataset.letters?.length ?? 0;
  if (/\d/.test(text))
    return { text, fault: "A letter is missing at this table. Check each of its pupils." };
  if (/[^A-D-]/.test(text))
    return { text, fault: `Give ${count} letters from A to D, with - for none.` };
  return {
    text,
    fault: text.length > count && `That is ${text.length} letters, for ${count} questions.`,
  };
}

/**
 * Drop all that is empty, so that a round with no marks left is not marked.
 * @template {object} T @param {T} parts
 */
const withoutEmpty = (parts) =>
  /** @type {T} */ (
    Object.fromEntries(Object.entries(parts).filter(([, part]) => Object.keys(part).length))
  );

/** @param {Marks} marks @param {number} round @param {string} key @param {Cells} changes */
function withCells(marks, round, key, changes) {
  const cells = withoutEmpty({ ...marks[round]?.[key], ...changes });
  return withoutEmpty({ ...marks, [round]: withoutEmpty({ ...marks[round], [key]: cells }) });
}

/** @param {HTMLInputElement} cell @param {string} text */
async function store(cell, text) {
  const [round, row, made] = [chosenRound(), rowOf(cell), shown.kept?.folder?.revision];
  const table = row.parentElement?.ariaLabel?.toLowerCase();
  // A run of typing at one table is one change for Undo, and a correction starts another.
  const step = {
    what: `the marks of ${table} in round ${round}`,
    cell: `${round} ${table} ${corrections}`,
  };
  const changes = { [cell.dataset.cell ?? ""]: text };
  let isOvertaken = false;
  clearResults();
  waiting++;
  await inTurn(() =>
    change((kept) => {
      isOvertaken = kept.folder?.revision !== made;
      const marks = withCells(kept.draft?.marks ?? {}, round, row.dataset.key ?? "", changes);
      return isOvertaken ? kept : withDraft(kept, { marks }, step);
    }),
  ).finally(() => waiting--);
  if (isOvertaken)
    refuse(
      "marks",
      "The rounds were changed in another tab. Check the grid, and type that mark again.",
    );
  if (waiting) return;
  for (const one of unsettled) if (!one.dataset.refused) unsettled.delete(one);
}

/** @param {HTMLInputElement} cell @param {string} typed */
function enter(cell, typed) {
  const [{ text, fault }, row] = [read(cell, typed), rowOf(cell)];
  unsettled.add(cell);
  row.querySelector(`.refused[data-of="${cell.dataset.cell}"]`)?.remove();
  cell.dataset.refused = fault || "";
  cell.ariaInvalid = fault ? "true" : null;
  if (fault) {
    const words = element("p", { className: "refused", role: "alert" }, `Not kept. ${fault}`);
    words.dataset.of = cell.dataset.cell;
    row.append(words);
    // The keys before this one were stored as they came, but they are part of what is refused.
    return store(cell, heldBefore.get(cell) ?? "");
  }
  if (cell.value.toUpperCase() !== text.toUpperCase()) cell.value = text;
  store(cell, text);
}

/** Pass a key on to the next cell, if this one has no use for it, and that one is empty and has. */
function passOn(/** @type {HTMLInputElement} */ cell, /** @type {string} */ key) {
  const cells = mainCells();
  const [before, next] = [cell.value.slice(0, -1), cells[cells.indexOf(cell) + 1]];
  const was = read(cell, before);
  const isFull =
    was.text === ABSENT || was.text.length >= (rowOf(cell).dataset.letters?.length ?? 0);
  const isSpare = was.text === ABSENT || read(cell, cell.value).fault;
  if (!cells.includes(cell) || was.fault || !isFull || !isSpare || !next || next.value)
    return false;
  const { text, fault } = read(next, key);
  if (fault || !text) return false;
  cell.value = before;
  next.focus();
  enter(next, (next.value = key));
  return true;
}

grid.addEventListener("input", (event) => {
  const cell = /** @type {HTMLInputElement} */ (event.target);
  const { data, inputType, isComposing } = /** @type {InputEvent} */ (event);
  const isAtEnd = data?.length === 1 && cell.selectionStart === cell.value.length && !isComposing;
  if (isAtEnd && passOn(cell, data)) return;
  const wasAbsent =
    draft().marks?.[chosenRound()]?.[rowOf(cell).dataset.key ?? ""]?.answers === ABSENT;
  const takesAbsenceBack =
    wasAbsent && cell.dataset.cell === "answers" && inputType?.startsWith("delete");
  enter(cell, takesAbsenceBack ? "" : cell.value);
});

grid.addEventListener("focusin", ({ target }) => {
  if (!(target instanceof HTMLInputElement) || target.dataset.refused) return;
  heldBefore.set(target, read(target, target.value).text);
  if (target.value) corrections++;
});

grid.addEventListener("keydown", (event) => {
  const way = { Enter: event.shiftKey ? -1 : 1, ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!way || !(event.target instanceof HTMLInputElement)) return;
  const [cells, row] = [mainCells(), rowOf(event.target)];
  const next = cells[cells.findIndex((cell) => rowOf(cell) === row) + way];
  event.preventDefault();
  next?.focus();
  next?.select();
});

grid.addEventListener("click", ({ target }) => {
  // Typing then replaces a mark, as it does after Tab.
  if (target instanceof HTMLInputElement && target.dataset.cell !== "note") target.select();
  const cell = target instanceof HTMLButtonElement && rowOf(target).querySelector("input");
  if (cell) enter(cell, (cell.value = cell.value === ABSENT ? "" : ABSENT));
});

input("more-marks").addEventListener("change", () => {
  grid.classList.toggle("with-more", input("more-marks").checked);
});

addEventListener("beforeunload", (event) => waiting && event.preventDefault());
