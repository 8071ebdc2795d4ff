// The class that this tab shows. Every change is stored as it is made, and can be taken back.
import { showClassNames, showKept, showRounds } from "./class-view.js";
import { box, fileName, input, select, showLines } from "./dom.js";
import { chosenGames } from "./games.js";
import { form, job, settings, values } from "./form.js";
import { readNote, writeNote } from "./notes.js";
import { showProblems } from "./problems.js";
import { clearResults } from "./results.js";
import * as store from "./store.js";
import { inTurn, withLocked } from "./turns.js";
import { work } from "./work.js";

const LAST_CLASS = "kitgen-class";
const MOST_UNDONE = 30;
/** @type {Draft} */
const EMPTY = { identity: "", revision: "", pupils: [], doubts: [], history: [] };

/** @type {{kept?: Kept, about?: AboutClass}} as stored, and as Python has read its folder */
export const shown = {};
let started = false;

export const draft = () => shown.kept?.draft ?? EMPTY;
export const say = (/** @type {string[]} */ ...lines) => showLines(box("class-notes"), lines);

export function refuse(/** @type {string} */ field, /** @type {string} */ text) {
  box("status").textContent = "Nothing was changed.";
  showProblems([{ text }], field);
}

/** Ask Python about the class, with its table, its marks and its folder. */
export function askAbout(
  /** @type {string} */ action,
  /** @type {string} */ field,
  /** @type {object} */ more = {},
  /** @type {() => Promise<Files>} */ files = async () => ({}),
) {
  const { name = "", folder } = shown.kept ?? {};
  const { pupils, doubts, marks } = draft();
  const given = { ...values(), class_name: name, file_name: fileName(name), pupils, doubts, marks };
  const request = async () =>
    /** @type {[object, Files]} */ ([
      { ...given, ...more },
      { ...(await files()), ...(folder && { "class.zip": folder.zip }) },
    ]);
  return work(action, request, field);
}

/** @param {Kept | undefined} kept */
export async function show(kept) {
  shown.kept = kept;
  writeNote(LAST_CLASS, kept?.name ?? null);
  await showClassNames(kept?.name);
  showKept(kept, shown.about);
}

/** @param {AboutClass | undefined} about */
export function showAbout(about) {
  shown.about = about;
  showRounds(about, draft().marks);
  showKept(shown.kept, about);
}

/** Show a class as it is stored, or with no name an empty form. */
export async function open(name = "") {
  const kept = name ? await store.readClass(name) : undefined;
  const isSameFolder = kept?.folder && kept.folder.revision === shown.kept?.folder?.revision;
  clearResults();
  input("class-name").value = kept?.name ?? "";
  await show(kept);
  if (isSameFolder && shown.about) return;
  showAbout(undefined);
  const about = kept?.folder && (await askAbout("open", "class"))?.class;
  if (!about) return;
  // A class that an earlier release stored has no draft.
  if (!kept.draft) {
    const first = withDraft(kept, { identity: store.newRevision(), pupils: about.pupils });
    await store.replaceClass(kept, first); // unless another tab has just done the same
    await show(await store.readClass(name));
  }
  showAbout(about);
}

/** Open the class that was used last, the first time that classes are shown. */
export function startClasses() {
  if (started) return showKept(shown.kept, shown.about);
  started = true;
  withLocked("class-part", () => open(readNote(LAST_CLASS) ?? ""));
}

/** Show the class as it is stored, and say whether this tab showed it so already. */
export async function catchUp() {
  const { kept, about } = shown;
  if (!kept) return true;
  const name = await store.nameNow(kept);
  const isSame = store.versionOf(await store.readClass(name)) === store.versionOf(kept);
  if (!isSame || (kept.folder && !about)) await open(name);
  if (!isSame) {
    const what = shown.kept ? "changed" : "deleted";
    say(`${kept.name} was ${what} in another tab. This page now shows it as it is.`);
  }
  return isSame;
}

/** See that the host is looking at the class as it is, before something is done to it. */
export async function isAsShown() {
  const name = shown.kept?.name;
  if (await catchUp()) return true;
  refuse("class", `Nothing was done here, since ${name} was changed in another tab. Look again.`);
  return false;
}

export async function freeName(/** @type {string} */ wanted) {
  const { names } = await store.listClasses();
  let name = wanted;
  for (let copy = 2; names.includes(name); copy++) name = `${wanted} (${copy})`;
  return name;
}

/**
 * Give a class a changed draft. With a `step`, Undo can take the change back.
 * @param {Kept} kept @param {Partial<Draft>} changes @param {Step} [step]
 * @returns {Kept}
 */
export function withDraft(kept, changes, step) {
  const was = kept.draft ?? EMPTY;
  // Typing in one cell is one change.
  const isNew = step && !(step.cell && step.cell === was.history.at(-1)?.cell);
  const before = { name: kept.name, pupils: was.pupils, doubts: was.doubts, marks: was.marks };
  const history = isNew ? [...was.history, { ...step, ...before }] : was.history;
  const revision = store.newRevision();
  const remembered = {
    history: history.slice(-MOST_UNDONE),
    forgot: was.forgot || history.length > MOST_UNDONE,
  };
  return { ...kept, draft: { ...was, ...remembered, revision, ...changes } };
}

/** Store a class as a new one, under its own name if that is free. */
export async function addClass(/** @type {Kept} */ kept) {
  const own = kept.draft && { ...kept.draft, identity: store.newRevision() };
  let added;
  do added = { ...kept, draft: own, name: await freeName(kept.name) };
  while (!(await store.replaceClass(undefined, added)));
  input("class-name").value = added.name;
  await show(added);
  return added.name;
}

/**
 * Change the class as it is stored, which another tab may have changed since it was shown.
 * @param {(kept: Kept) => Kept} how
 */
export async function change(how) {
  while (shown.kept) {
    const was = shown.kept;
    // An empty draft would hide the pupils in its folder for good.
    if (!was.draft) return refuse("class", `${was.name} has not been read yet. Reload the page.`);
    const next = how(was);
    if (await store.replaceClass(was, next)) return show(next);
    if (!(await store.readClass(await store.nameNow(was)))) {
      return say(
        `${await addClass(next)} was deleted in another tab. This edit has brought it back.`,
      );
    }
    await catchUp();
  }
  const wanted = input("class-name").value.trim() || "My class";
  const name = await addClass(how(withDraft({ name: wanted }, { planned: chosenNow() })));
  if (name !== wanted) say(`There is a class called ${wanted} already, so this one is ${name}.`);
}

/** @param {Step} step @param {(pupils: Pupil[]) => Pupil[]} how */
export const changePupils = (step, how) =>
  change((kept) => withDraft(kept, { pupils: how(kept.draft?.pupils ?? []) }, step));

export const keepFont = (/** @type {Font} */ font) =>
  inTurn(() => change((kept) => withDraft({ ...kept, font }, {})));

/** Note that the class, as it now is, is in a file. That is no change to it. */
export const noteSaved = (/** @type {string} */ revision) =>
  change((kept) => ({
    ...kept,
    draft: kept.draft && { ...kept.draft, saved: { revision, at: Date.now() } },
  }));

const chosenNow = () => ({ settings: settings(), game: chosenGames()[0] ?? "" });

// What is chosen for the next round is kept too, though it is no change that Undo takes back.
form.addEventListener("change", ({ target }) => {
  const isSetting = target instanceof HTMLElement && target.matches("[name]:not([name=job])");
  if (!isSetting || target.closest("[data-own]") || job() !== "class" || select("round").value)
    return;
  const planned = chosenNow();
  inTurn(async () => {
    if (shown.kept?.draft)
      await change((kept) => ({ ...kept, draft: kept.draft && { ...kept.draft, planned } }));
  });
});

document.addEventListener("visibilitychange", () => {
  if (!document.hidden && job() === "class") inTurn(catchUp);
});
