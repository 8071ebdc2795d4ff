// What can be done with a class: open it, make its rounds, reprint, mark and delete.
import { chooseRound, showClass, showClassNames } from "./class-view.js";
import { box, contents, fileName, input, select, showLines } from "./dom.js";
import { fontFile, values } from "./form.js";
import { chosenGames, gameFiles } from "./games.js";
import { showProblems } from "./problems.js";
import { hasEdits, pupils, readPasted } from "./pupils.js";
import { clearResults, showResults } from "./results.js";
import * as store from "./store.js";
import { work } from "./work.js";

const ZIP = "class.zip";
const LAST_CLASS = "kitgen-class";
const NOT_KEPT =
  "Warning: this browser's storage is full or switched off, so this change lasts only until the " +
  "page closes. Save the class as a file now.";
const EDITS_LOST = "Your changes to the pupils are kept only when you press Make. Leave them?";
/** @type {Saved | undefined} */
let current;
let isRead = false;
/** @type {Promise<unknown>} */
let last = Promise.resolve();

const say = (/** @type {string[]} */ ...lines) => showLines(box("class-notes"), lines);
function refuse(/** @type {string} */ field, /** @type {string} */ text) {
  box("status").textContent = "Nothing was changed.";
  showProblems([{ text }], field);
}
const named = (/** @type {string} */ name) => ({ ...values(), file_name: fileName(name) });

/** Do one thing to a class at a time, with its controls out of reach meanwhile. */
function inTurn(/** @type {() => Promise<unknown>} */ step) {
  const done = last.then(async () => {
    const focused = document.activeElement;
    box("class-part").inert = true;
    try {
      await step();
    } finally {
      box("class-part").inert = false;
      const faulty = document.querySelector("[aria-invalid]");
      const wanted = faulty ?? (document.activeElement === document.body ? focused : null);
      if (wanted instanceof HTMLElement) wanted.focus({ preventScroll: true });
    }
  });
  last = done.catch(() => {});
  return done;
}

/** @param {Saved} [saved] @param {Answer} [reply] */
async function become(saved, reply) {
  [current, isRead] = [saved, Boolean(reply)];
  store.note(LAST_CLASS, saved?.name ?? null);
  await showClassNames(saved?.name);
  showClass(saved, reply);
}

async function open(/** @type {string} */ name) {
  const saved = name ? await store.readClass(name) : undefined;
  await become(saved);
  const reply =
    saved && (await work("open", async () => [named(name), { [ZIP]: saved.zip }], "class"));
  if (reply) await become(saved, reply);
}

async function freeName(/** @type {string} */ wanted) {
  const { names } = await store.listClasses();
  let name = wanted;
  for (let copy = 2; names.includes(name); copy++) name = `${wanted} (${copy})`;
  return name;
}

/** Store a changed class and show it. If another tab got there first, both versions are kept. */
async function keep(
  /** @type {string} */ name,
  /** @type {string} */ revision,
  /** @type {Answer} */ reply,
) {
  const zip = /** @type {Bytes} */ (reply.files[ZIP]);
  const own = await store.writeClass({ name, revision, zip });
  const saved = own ?? (await store.writeClass({ name: await freeName(name), revision: "", zip }));
  await become(saved, reply);
  const copied = `Warning: ${name} was changed in another tab meanwhile, so this is kept apart, as ${saved?.name}.`;
  const warnings = [
    ...(own ? [] : [copied]),
    ...(store.isUnsaved(saved?.name ?? "") ? [NOT_KEPT] : []),
  ];
  say(...warnings);
  return warnings;
}

/** See that this tab shows the class as it is stored. If not, show that instead. */
async function isFresh() {
  if (!current) return true;
  const { name, revision } = current;
  const unchanged = (await store.readClass(name))?.revision === revision;
  if (unchanged && isRead) return true;
  const dropped = hasEdits()
    ? " Your own changes to the pupils were not kept: make them again."
    : "";
  clearResults();
  await open(name);
  if (!unchanged)
    refuse(
      "class",
      `${name} was changed or deleted in another tab, so nothing was done here. The page now shows it as it is.${dropped}`,
    );
  return false;
}

export const makeRound = () =>
  inTurn(async () => {
    const saved = current;
    const name = saved?.name ?? (input("class-name").value.trim() || "My class");
    if (!saved && (await showClassNames()).includes(name)) {
      return refuse(
        "class-name",
        `There is a class called ${name} already. Choose it, or give this one another name.`,
      );
    }
    if (!(await isFresh())) return;
    const reading = await readPasted();
    if (reading === "doubtful")
      refuse(
        "reading",
        "The names were read with a warning. Check the table, and then press Make again.",
      );
    if (reading !== "clean") return;
    await store.withInterruptionNote(name, async () => {
      const given = { ...named(name), activity: chosenGames()[0], pupils: pupils() };
      const reply = await work("round", async () => [
        given,
        { ...(await gameFiles()), ...(saved && { [ZIP]: saved.zip }) },
      ]);
      if (!reply) return;
      const warnings = await keep(name, saved?.revision ?? "", reply);
      // Pressing the button again should correct what was made, and not use up the next round.
      chooseRound(String(reply.round));
      showResults(reply, warnings);
    });
  });

/** Do something with the class that leaves it as it is. */
async function runReadOnly(/** @type {string} */ action, /** @type {string} */ field) {
  const saved = current;
  if (!saved || !(await isFresh())) return;
  return work(
    action,
    async () => [named(saved.name), { ...(await fontFile()), [ZIP]: saved.zip }],
    field,
  );
}

async function openFile() {
  const [chosen] = Object.entries(await contents(input("class-file").files ?? []));
  input("class-file").value = "";
  if (!chosen || (hasEdits() && !confirm(EDITS_LOST))) return;
  const stem = chosen[0].replace(/\.\w+$/, "").replace(/^class$/, "My class");
  const reply = await work("open", async () => [{}, { [ZIP]: chosen[1] }], "class-file");
  if (!reply) return;
  const name = await freeName(reply.title || stem);
  clearResults();
  say(`Opened as ${name}.`, ...(await keep(name, "", reply)));
}

async function remove() {
  const name = current?.name;
  if (!name || !confirm(`Delete ${name} from this browser? Only a saved file can bring it back.`))
    return;
  if (!(await store.deleteClass(name))) {
    return refuse(
      "class",
      `This browser would not delete ${name}. Clear this site's data in its settings.`,
    );
  }
  clearResults();
  input("class-name").value = "";
  await become();
  say(
    `${name} is deleted from this browser. Any files that you downloaded are still on this computer.`,
  );
}

async function switchClass() {
  if (hasEdits() && !confirm(EDITS_LOST)) return showClassNames(current?.name);
  say();
  clearResults();
  return open(select("class").value);
}

/** Open the class that was used last. */
export const startClasses = () => inTurn(() => open(store.note(LAST_CLASS) ?? ""));

select("class").addEventListener("change", () => inTurn(switchClass));
input("class-file").addEventListener("change", () => inTurn(openFile));
box("delete-class").addEventListener("click", () => inTurn(remove));
for (const [action, field] of /** @type {const} */ ([
  ["issued", "past_round"],
  ["reprint", "player"],
])) {
  box(action).addEventListener("click", () =>
    inTurn(() => runReadOnly(action, field).then((reply) => reply && showResults(reply))),
  );
}
box("mark").addEventListener("click", () =>
  inTurn(async () => {
    showLines(box("verdict"), []);
    showLines(box("verdict"), (await runReadOnly("mark", "moves"))?.notices ?? []);
  }),
);
