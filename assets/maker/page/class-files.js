// A class as a whole: choose it, rename it, save it as a file, open that again, and delete it.
import { forgetList, readPasted } from "./class-lists.js";
import * as state from "./class-state.js";
import { askAbout, catchUp, draft, refuse, say, shown, withDraft } from "./class-state.js";
import { savedWords } from "./class-view.js";
import { download, fileName, input, select } from "./dom.js";
import { fill } from "./form.js";
import { startingSettings } from "./jobs.js";
import { clearProblems } from "./problems.js";
import { clearResults } from "./results.js";
import { goToStep } from "./steps.js";
import * as store from "./store.js";
import { inTurn, onPress, withLocked } from "./turns.js";
import { work } from "./work.js";

function leaveClass() {
  say();
  forgetList();
  clearProblems();
  clearResults();
  fill(startingSettings());
}

/** Give the class another name, unless another class has it. */
export async function rename(/** @type {string} */ name, /** @type {(kept: Kept) => Kept} */ how) {
  if ((await state.freeName(name)) !== name) {
    refuse("class-name", `There is a class called ${name} already. Choose another name.`);
    if (shown.kept) input("class-name").value = shown.kept.name;
  } else if (shown.kept) {
    await state.change((kept) => ({ ...how(kept), name }));
    input("class-name").value = shown.kept.name;
  }
}

async function followName() {
  const name = input("class-name").value.trim();
  clearProblems();
  if (!name) input("class-name").value = shown.kept?.name ?? "";
  else if (name !== shown.kept?.name)
    await rename(name, (kept) => withDraft(kept, {}, { what: "the new name" }));
}

export const openSaved = (/** @type {string} */ file, /** @type {Bytes} */ bytes) =>
  withLocked("choices", async () => {
    const reply = await work("open", async () => [{}, { "class.zip": bytes }], "class-file");
    const zip = reply?.files.kept;
    if (!reply?.class || !zip) return;
    leaveClass();
    const stem = file.replace(/\.\w+$/, "").replace(/^class$/, "My class");
    const revision = store.newRevision();
    const { pupils, marks } = reply.class;
    const saved = { revision, at: Date.now() };
    const name = await state.addClass({
      name: reply.title || stem,
      folder: { revision, zip },
      draft: {
        identity: revision,
        revision,
        pupils,
        marks,
        doubts: reply.doubts ?? [],
        history: [],
        saved,
      },
    });
    state.showAbout(reply.class);
    goToStep(reply.class.rounds.length ? "print" : "pupils");
    say(`Opened as ${name}.`);
  });

/** Save the class as it is stored, with whatever another tab has added. */
async function save() {
  await catchUp();
  if (!shown.kept || !(await readPasted())) return;
  const { name, folder } = shown.kept;
  const zip = shown.kept.draft && (await askAbout("save", "class"))?.files.kept;
  if (zip) {
    download(`${fileName(name)}.zip`, zip);
    await state.noteSaved(draft().revision);
  } else if (folder) {
    // Python is out of reach, but the rounds need not be lost with it.
    download(`${fileName(name)}.zip`, folder.zip);
    say(
      "Warning: this file has every round, but no edit or mark that was made since the last of them.",
    );
  }
}

/** @param {string} action @param {string} made its file @param {string} saveAs */
async function saveOther(action, made, saveAs) {
  await catchUp();
  const bytes = (await askAbout(action, "pupils"))?.files[made];
  if (bytes) download(saveAs, bytes);
}

async function remove() {
  if (!(await state.isAsShown()) || !shown.kept) return;
  const { kept } = shown;
  const question = `Delete ${kept.name} from this browser? Only a saved file can bring it back.`;
  if (!confirm(`${question} ${savedWords(kept.draft)}`)) return;
  if (await store.deleteClass(kept)) {
    leaveClass();
    await state.open();
    say(`${kept.name} is deleted from this browser. Any file that you saved is still there.`);
  } else if (await state.isAsShown()) {
    refuse("class", `This browser would not delete ${kept.name}. Clear this site's data.`);
  }
}

onPress("save-class", save);
onPress("delete-class", remove);
onPress("save-json", () => saveOther("save-json", "class.json", "class.json"));
onPress("save-list", () =>
  saveOther("workbook", "list.xlsx", `${fileName(shown.kept?.name ?? "")}.xlsx`),
);
input("class-name").addEventListener("change", () => inTurn(followName));
select("class").addEventListener("change", () => {
  const name = select("class").value;
  leaveClass();
  withLocked("class-part", () => state.open(name));
});
