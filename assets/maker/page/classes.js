// A class: choosing it, making its rounds, reprinting and marking, and saving or deleting it.
import { attach, box, byId, contents, fileName, input, offer, select, showLines } from "./dom.js";
import { fill, fontFile, values } from "./form.js";
import { chooseGame, chosenGames, gameFiles } from "./games.js";
import { clearProblems, showProblems } from "./problems.js";
import { pupils, readPasted, showPupils } from "./pupils.js";
import { clearResults, showResults } from "./results.js";
import * as store from "./store.js";
import { work } from "./work.js";

const ZIP = "class.zip";
const LAST_CLASS = "kitgen-class";
const NOT_KEPT =
  "Warning: this browser's storage is full or switched off, so this change lasts only until the " +
  "page closes. Save the class as a file now.";
/** @type {{saved: Saved, rounds: Round[]} | undefined} */
let current;

const say = (/** @type {string[]} */ ...lines) => showLines(box("class-notes"), lines);
const named = (/** @type {string} */ name) => ({ ...values(), file_name: fileName(name) });

async function listClasses(chosen = "") {
  const { names, usable } = await store.listClasses();
  offer(select("class"), [["", "A new class"], ...names.map((name) => [name, name])]);
  select("class").value = names.includes(chosen) ? chosen : "";
  box("no-storage").hidden = usable;
  return names;
}

/**
 * Show a class as Python read it, or with no arguments an empty form for a new one.
 * @param {Saved} [saved]
 * @param {Answer} [reply]
 */
function show(saved, reply) {
  const rounds = reply?.class?.rounds ?? [];
  current = saved && { saved, rounds };
  store.note(LAST_CLASS, saved?.name ?? null);
  box("new-class").hidden = Boolean(saved);
  for (const id of ["class-tools", "class-files", "which-round"]) box(id).hidden = !saved;
  showPupils(reply?.class?.pupils ?? []);
  const latest = rounds.length;
  const issued = rounds
    .map(({ title }, place) => [String(place + 1), `Round ${place + 1}: ${title}`])
    .reverse();
  const changes = issued.map(([n = ""]) => [
    n,
    `Change round ${n}${Number(n) < latest ? " and those after it" : ""}`,
  ]);
  offer(select("round"), [["", `A new round: round ${latest + 1}`], ...changes]);
  offer(select("past_round"), issued);
  select("round").value = "";
  select("past_round").selectedIndex = 0;
  showLines(box("verdict"), []);
  showRound();
  showPlayers();
  if (!saved || !reply) return;
  attach(byId("save-class", HTMLAnchorElement), `${fileName(saved.name)}.zip`, saved.zip);
  attach(
    byId("save-json", HTMLAnchorElement),
    "class.json",
    /** @type {Bytes} */ (reply.files["class.json"]),
  );
}

/** Set the controls as the chosen round had them. A new round starts as the latest was. */
function showRound() {
  const again = Number(select("round").value);
  box("weeks-field").hidden = again > 0;
  box("regroup-field").hidden = !again;
  input("regroup").checked = false;
  input("weeks").value = "1";
  const round = current?.rounds.at(again - 1);
  if (!round) return;
  fill(round.values);
  chooseGame(round.activity, round.title);
}

function showPlayers() {
  const round = current?.rounds[Number(select("past_round").value) - 1];
  const names = [...(round?.players ?? [])].sort((one, other) => one.localeCompare(other));
  offer(
    select("player"),
    names.map((name) => [name, name]),
  );
}

async function open(/** @type {string} */ name) {
  const saved = name ? await store.readClass(name) : undefined;
  await listClasses(saved?.name);
  show();
  if (!saved) return;
  box("new-class").hidden = true;
  const reply = await work("open", async () => [named(name), { [ZIP]: saved.zip }], "class");
  if (select("class").value !== name) return;
  if (reply) show(saved, reply);
  else await open("");
}

/** Store a changed class and show it. If another tab got there first, show that tab's instead. */
async function keep(
  /** @type {string} */ name,
  /** @type {string} */ revision,
  /** @type {Answer} */ reply,
) {
  const saved = await store.writeClass({
    name,
    revision,
    zip: /** @type {Bytes} */ (reply.files[ZIP]),
  });
  if (!saved) return overtaken(name);
  await listClasses(name);
  show(saved, reply);
  say(...(store.isUnsaved(name) ? [NOT_KEPT] : []));
  return true;
}

async function overtaken(/** @type {string} */ name) {
  clearResults();
  await open(name);
  const text = `${name} was changed or deleted in another tab, so nothing was done here. The page now shows it as it is.`;
  showProblems([{ text }], "class");
  return false;
}

/** See that this tab has the class as it is stored. */
async function isFresh(/** @type {Saved} */ { name, revision }) {
  return (await store.readClass(name))?.revision === revision || overtaken(name);
}

export async function makeRound() {
  const saved = current?.saved;
  const name = saved?.name ?? (input("class-name").value.trim() || "My class");
  if (!saved && (await store.listClasses()).names.includes(name)) {
    await listClasses();
    clearProblems();
    return showProblems(
      [
        {
          text: `There is a class called ${name} already. Choose it above, or give this one another name.`,
        },
      ],
      "class-name",
    );
  }
  if (saved && !(await isFresh(saved))) return;
  if (!(await readPasted())) {
    const text = "The names were read with a warning. Check the table, and then press Make again.";
    return document.querySelector(".problem") ?? showProblems([{ text }], "reading");
  }
  await store.noting(name, async () => {
    const given = { ...named(name), activity: chosenGames()[0], pupils: pupils() };
    const reply = await work("round", async () => [
      given,
      { ...(await gameFiles()), ...(saved && { [ZIP]: saved.zip }) },
    ]);
    if (!reply || !(await keep(name, saved?.revision ?? "", reply))) return;
    // Pressing the button again should correct this round, and not use up the next.
    select("round").value = String(given.round || reply.class?.rounds.length);
    showRound();
    showResults(reply, store.isUnsaved(name) ? [NOT_KEPT] : []);
  });
}

/** Do something with the class that leaves it as it is. */
async function consult(/** @type {string} */ action, /** @type {string} */ field) {
  const saved = current?.saved;
  if (!saved || !(await isFresh(saved))) return;
  return work(
    action,
    async () => [named(saved.name), { ...(await fontFile()), [ZIP]: saved.zip }],
    field,
  );
}

async function openFile() {
  const [file] = input("class-file").files ?? [];
  if (!file) return;
  const zip = /** @type {Bytes} */ ((await contents([file]))[file.name]);
  input("class-file").value = "";
  const { names } = await store.listClasses();
  const stem = file.name.replace(/\.\w+$/, "").replace(/^class$/, "My class");
  let name = stem;
  for (let copy = 2; names.includes(name); copy++) name = `${stem} (${copy})`;
  const reply = await work("open", async () => [named(name), { [ZIP]: zip }], "class-file");
  if (reply && (await keep(name, "", reply)) && !store.isUnsaved(name)) say(`Opened as ${name}.`);
}

async function remove() {
  const name = current?.saved.name;
  if (!name || !confirm(`Delete ${name} from this browser? Only a saved file can bring it back.`))
    return;
  await store.deleteClass(name);
  clearResults();
  input("class-name").value = "";
  await open("");
  say(
    `${name} is deleted from this browser. Any files that you downloaded are still on this computer.`,
  );
  select("class").focus();
}

/** Open the class that was used last, the first time that a class is wanted. */
export async function startClasses() {
  const name = store.note(LAST_CLASS) ?? "";
  await open((await listClasses()).includes(name) ? name : "");
}

select("class").addEventListener("change", () => {
  say();
  clearResults();
  open(select("class").value);
});
select("round").addEventListener("change", showRound);
select("past_round").addEventListener("change", showPlayers);
input("class-file").addEventListener("change", openFile);
box("delete-class").addEventListener("click", remove);
for (const [action, field] of /** @type {const} */ ([
  ["issued", "past_round"],
  ["reprint", "player"],
])) {
  box(action).addEventListener("click", () =>
    consult(action, field).then((r) => r && showResults(r)),
  );
}
box("mark").addEventListener("click", async () => {
  showLines(box("verdict"), []);
  showLines(box("verdict"), (await consult("mark", "moves"))?.notices ?? []);
});
