// Shows a class: its name, its table, its rounds, and what Make will do to it.
import { box, byId, input, offer, select, showLines } from "./dom.js";
import { fill, form, job, useFont } from "./form.js";
import { chooseGame, showGames } from "./games.js";
import { lastMarked, showMarks, showsPlay } from "./marks-view.js";
import { clearResults } from "./results.js";
import { followClass, step, wantedStep } from "./steps.js";
import { isUnstored, listClasses } from "./store.js";
import { showPupils } from "./table-view.js";

const MARKED = " · marked";

/** @type {Round[]} */
let rounds = [];
/** @type {Draft["planned"]} */
let planned;
/** @type {Draft | undefined} */
let latest;
/** @type {Set<string>} the controls that the host has set while the class was being read */
const touched = new Set();
let awaitsJob = false; // the class was read while the controls were showing a kit's settings

export async function showClassNames(chosen = "") {
  const { names, usable } = await listClasses();
  offer(select("class"), [["", "A new class"], ...names.map((name) => [name, name])]);
  select("class").value = names.includes(chosen) ? chosen : "";
  box("no-storage").hidden = usable;
  box("not-stored").hidden = !usable || !isUnstored(chosen);
}

/** @param {Kept | undefined} kept @param {AboutClass | undefined} about */
export function showKept(kept, about) {
  const { pupils = [], doubts = [], history = [] } = kept?.draft ?? {};
  planned = kept?.draft?.planned;
  latest = kept?.draft;
  box("class-files").hidden = box("other-files").hidden = !kept;
  box("pupil-part").hidden = Boolean(kept && !kept.draft);
  showPupils(pupils);
  showLines(box("doubts"), doubts);
  box("doubt-part").hidden = !doubts.length;
  const last = history.at(-1);
  // The folder can take back fewer changes to rounds than the history lists.
  const needsFolder = !last || last.rounds === "changed";
  // Its own last change is not the class's, if edits since then have been forgotten.
  const canUndo = about?.can_undo && (last || !kept?.draft?.forgot);
  const undoes = needsFolder && !canUndo ? "" : (last?.what ?? "the last change");
  byId("undo", HTMLButtonElement).disabled = !undoes;
  box("undoes").textContent = undoes && `Takes back ${undoes}.`;
  box("last-saved").textContent = savedWords(kept?.draft);
  if (job() === "class") useFont(kept?.font, about?.font);
  showMarks(rounds, latest);
  const due = lastMarked(latest?.marks ?? {}) + 1;
  followClass({ pupils: pupils.filter((p) => p.on_list).length, rounds: rounds.length, due });
  showUnseated(pupils, due);
  for (const option of select("past_round").options) {
    const isMarked = Object.values(latest?.marks?.[option.value] ?? {}).some(showsPlay);
    option.text = option.text.replace(MARKED, "") + (isMarked ? MARKED : "");
  }
  box("steps").dispatchEvent(new Event("shown"));
}

/** Name any joiners whom the rounds still to come leave out. @param {Pupil[]} pupils @param {number} due */
function showUnseated(pupils, due) {
  const toCome = rounds.map((_, place) => place + 1).slice(due - 1);
  const seated = new Set(
    rounds.at(-1)?.tables.flatMap((table) => table.pupils.map(({ id }) => id)),
  );
  const names = pupils
    .filter((p) => p.on_list && p.name.trim() && !seated.has(p.id))
    .map((p) => p.name);
  box("unseated").hidden = !names.length || !toCome.length;
  box("unseated-names").textContent =
    `With no seat in ${roundWords(due, rounds.length)}: ${names.join(", ")}.`;
  offer(
    select("seat-from"),
    toCome.map((n) => [`${n}`, `Round ${n}`]),
  );
}

/** @param {Draft | undefined} draft */
export function savedWords(draft) {
  if (!draft?.saved) return "Not saved as a file yet.";
  const when = new Date(draft.saved.at).toLocaleString("en-GB", {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const since = draft.saved.revision === draft.revision ? "" : ", and changed since";
  return `Last saved as a file on ${when}${since}.`;
}

/** Offer a class's rounds, and set the controls for a new one. */
export function showRounds(
  /** @type {AboutClass | undefined} */ about,
  /** @type {Marks} */ marks = {},
) {
  rounds = about?.rounds ?? [];
  for (const id of ["class-tools", "which-round"]) box(id).hidden = !rounds.length;
  const numbers = rounds.map((_, place) => rounds.length - place);
  offer(select("round"), [
    ["", `A new round: round ${rounds.length + 1}`],
    ...numbers.map((n) => [`${n}`, `Change ${roundWords(n, rounds.length)}`]),
  ]);
  // After several weeks were made at once, the latest is no likelier than another.
  const asking = rounds.at(-1)?.in_batch ? [["", "Choose a round"]] : [];
  const past = numbers.map((n) => {
    const { lesson, title } = rounds[n - 1] ?? {};
    return [`${n}`, `Round ${n}: ${lesson ? `${lesson} (${title})` : title}`];
  });
  offer(select("past_round"), [...asking, ...past]);
  select("past_round").selectedIndex = select("round").selectedIndex = 0;
  chooseDueRound(marks);
  showSheets();
  followRound(about ? touched : new Set());
  touched.clear();
}

/** @param {number} first @param {number} last */
export const roundWords = (first, last) =>
  last > first ? `rounds ${first} to ${last}` : `round ${first}`;

/** Where the marks or a unit tell which week it is, choose that round to print or mark. */
function chooseDueRound(/** @type {Marks} */ marks) {
  if (!lastMarked(marks) && !rounds[0]?.lesson) return;
  const due = (wantedStep() === "mark" && lastMarked(marks)) || lastMarked(marks) + 1;
  select("past_round").value = String(Math.min(due, rounds.length));
}

/** Set the controls as the chosen round had them, or for a new one as they were left. */
function followRound(/** @type {Set<string>} */ spared) {
  const number = Number(select("round").value);
  box("weeks-field").hidden = Boolean(number);
  box("change-fields").hidden = !number;
  input("regroup").checked = input("use_table").checked = false;
  const round = rounds.at(number - 1);
  awaitsJob = job() !== "class";
  if (!awaitsJob) {
    const chosen = number ? undefined : planned;
    const settings = Object.entries({
      ...(round && { ...round.values, weeks: "1" }),
      ...chosen?.settings,
    });
    fill(Object.fromEntries(settings.filter(([name]) => !spared.has(name))));
    const isChosen = spared.has("activity") || (chosen && chooseGame(chosen.game));
    if (round && !isChosen) chooseGame(round.activity, round.title);
    showGames();
  }
  showMakeWords();
}

/** Say what pressing the button will do: as its label, and as something that Undo takes back. */
export function makeWords() {
  const again = Number(select("round").value);
  if (again) {
    const changed = roundWords(again, rounds.length);
    const whose = input("use_table").checked ? "for today's table" : "for the same pupils";
    return { label: `Change ${changed}, ${whose}`, what: `the change to ${changed}` };
  }
  const added = roundWords(rounds.length + 1, rounds.length + (Number(input("weeks").value) || 1));
  return { label: `Make ${added}`, what: `making ${added}` };
}

function showMakeWords() {
  box("make").textContent = job() === "class" ? makeWords().label : "Make";
}

function clearMarking() {
  byId("moves", HTMLTextAreaElement).value = "";
  showLines(box("verdict"), []);
}

function showSheets() {
  showMarks(rounds, latest);
  showLines(box("verdict"), []);
  const round = rounds[Number(select("past_round").value) - 1];
  const names = [...(round?.players ?? [])].sort((one, other) => one.localeCompare(other));
  offer(
    select("player"),
    [...names, ...(round?.other_sheets ?? [])].map((name) => [name, name]),
  );
}

form.addEventListener("input", ({ target }) => {
  if (box("class-part").inert && target instanceof HTMLElement)
    touched.add(target.getAttribute("name") ?? "");
  showMakeWords();
});
box("jobs").addEventListener("followed", () =>
  awaitsJob ? followRound(touched) : showMakeWords(),
);
select("round").addEventListener("change", () => followRound(new Set()));
box("steps").addEventListener("stepped", (event) => {
  clearResults();
  showLines(box("class-notes"), []);
  if (step() !== "print" || !(/** @type {CustomEvent} */ (event).detail.isNext)) return;
  chooseDueRound(latest?.marks ?? {});
  showSheets();
});
select("player").addEventListener("change", clearMarking);
select("past_round").addEventListener("change", showSheets);
