// A class's rounds: make them, take a change back, reprint a sheet and mark a record.
import { rename } from "./class-files.js";
import { forgetList, readPasted } from "./class-lists.js";
import * as state from "./class-state.js";
import { askAbout, draft, refuse, say, shown, withDraft } from "./class-state.js";
import { makeWords } from "./class-view.js";
import { box, input, select, showLines } from "./dom.js";
import { fontFile } from "./form.js";
import { chosenGames, gameFiles } from "./games.js";
import { dropRefused } from "./marks-view.js";
import { withInterruptionNote } from "./notes.js";
import { clearProblems } from "./problems.js";
import { clearResults, showResults } from "./results.js";
import { goToStep } from "./steps.js";
import * as store from "./store.js";
import "./table-edits.js";
import { inTurn, onPress } from "./turns.js";

const folderOf = (/** @type {Answer} */ reply) => ({
  revision: store.newRevision(),
  zip: /** @type {Bytes} */ (reply.files.kept),
});

/** Store what Python made of a class. If another tab got there first, both versions are kept. */
async function keep(/** @type {Kept} */ was, /** @type {Kept} */ next) {
  if (await store.replaceClass(was, next)) {
    await state.show(next);
    return [];
  }
  const name = await state.addClass(next);
  return [`Warning: ${was.name} was changed in another tab meanwhile, so this is kept as ${name}.`];
}

/** Offer rounds to print, and with them the class to save. */
async function showRoundFiles(/** @type {Answer} */ reply, /** @type {string[]} */ warnings = []) {
  const { revision } = draft();
  const isSafe = (await store.isKeptForGood()) && !store.isUnstored(shown.kept?.name ?? "");
  const onSave = () => inTurn(() => state.noteSaved(revision));
  showResults(reply, warnings, { isSafe, onSave });
}

/** @param {string[]} news if given, this stands for a list of all that changes */
export async function makeRounds(news = []) {
  const { label, what } = makeWords();
  if (!(await state.isAsShown()) || !(await readPasted())) return;
  const { kept: was, about } = shown;
  if (!was) return refuse("roster", "A class needs pupils. Paste their names, or choose a list.");
  if (was.folder && !about) return; // it could not be read, and the page says why
  if (label !== makeWords().label) return refuse("round", "The class has been read. Look again.");
  const usesTable = !select("round").value || input("use_table").checked;
  if (usesTable && draft().doubts.length) {
    return refuse("doubts", "A name may be wrong, or a pupil missing. Check the table first.");
  }
  await withInterruptionNote(was.name, async () => {
    const reply = await askAbout(
      "round",
      "",
      { activity: chosenGames()[0], in_brief: news.length > 0 },
      gameFiles,
    );
    if (!reply?.class) return;
    /** @type {Step} */
    const step = { what, rounds: about?.rounds.length ? "changed" : "first" };
    const table = { planned: undefined, ...(usesTable && { pupils: reply.class.pupils }) };
    const next = { ...was, folder: folderOf(reply) };
    const warnings = await keep(was, withDraft(next, table, reply.changed ? step : undefined));
    say(...warnings);
    forgetList();
    state.showAbout(reply.class);
    goToStep("print");
    await showRoundFiles(reply, [...news, ...warnings]);
  });
}

/** Make rounds again for the pupils as they now are. @param {string} first @param {string[]} [news] */
export function remakeFrom(first, news) {
  select("round").value = first;
  select("round").dispatchEvent(new Event("change"));
  input("use_table").checked = true;
  return makeRounds(news);
}

async function undo() {
  if (dropRefused()) return state.show(shown.kept);
  if (!(await state.isAsShown()) || !shown.kept) return;
  clearProblems();
  clearResults();
  forgetList();
  const was = shown.kept;
  const last = draft().history.at(-1);
  const earlier = { history: draft().history.slice(0, -1) };
  const table = last && {
    ...earlier,
    pupils: last.pupils,
    doubts: last.doubts,
    marks: last.marks ?? {},
  };
  if (last?.rounds === "first") {
    say(...(await keep(was, withDraft({ ...was, folder: undefined }, { ...table }))));
    state.showAbout(undefined);
  } else if (!last || last.rounds) {
    const reply = await askAbout("undo", "undo");
    if (!reply?.class) return;
    const next = withDraft(
      { ...was, folder: folderOf(reply) },
      table ?? { pupils: reply.class.pupils, marks: reply.class.marks },
    );
    say(...(reply.notices ?? []), ...(await keep(was, next)));
    return state.showAbout(reply.class);
  } else if (last.name !== was.name) {
    await rename(last.name, (kept) => withDraft(kept, earlier));
    if (shown.kept.name !== last.name) return;
  } else {
    await state.change((kept) => withDraft(kept, { ...table }));
  }
  say(`Took back ${last.what}.`);
}

/** Do something with the class that leaves it as it is. */
export async function consult(/** @type {string} */ action, /** @type {string} */ field) {
  if (await state.isAsShown()) return askAbout(action, field, {}, async () => fontFile());
}

/**
 * Take the marks that Python gave back, unless another tab has changed the class meanwhile.
 * @param {Answer | undefined} reply @param {string} revision that it was given @param {string} what
 */
export async function keepMarks(reply, revision, what) {
  const marks = reply?.marks;
  let isKept = false;
  if (!marks) return false;
  await state.change((kept) => {
    isKept = kept.draft?.revision === revision;
    return isKept ? withDraft(kept, { marks }, { what }) : kept;
  });
  if (!isKept) refuse("marks", "The class was changed in another tab meanwhile. Try that again.");
  return isKept;
}

onPress("undo", undo);
onPress("seat", () => remakeFrom(select("seat-from").value));
onPress("issued", async () => {
  const reply = await consult("issued", "past_round");
  if (reply) await showRoundFiles(reply);
});
onPress("reprint", async () => {
  const reply = await consult("reprint", "player");
  if (reply) showResults(reply);
});
onPress("mark", async () => {
  showLines(box("verdict"), []);
  const reply = await consult("mark", "moves");
  if (reply?.marks && !(await keepMarks(reply, draft().revision, "keeping the verdict"))) return;
  showLines(box("verdict"), reply?.notices ?? []);
});
