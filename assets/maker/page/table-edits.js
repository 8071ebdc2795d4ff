// Stores each edit to the table of pupils as it is made.
import { changePupils, draft, shown } from "./class-state.js";
import { box } from "./dom.js";
import { clearResults } from "./results.js";
import { beingTyped, rowOf } from "./table-view.js";
import { inTurn } from "./turns.js";

let waiting = 0;

const spelling = (/** @type {string} */ name) => name.trim().replace(/\s+/g, " ").toLowerCase();

/** @param {Step} step @param {(pupils: Pupil[]) => Pupil[]} how */
async function edit(step, how) {
  clearResults();
  waiting++;
  await inTurn(() => changePupils(step, how)).finally(() => waiting--);

  if (!waiting) beingTyped.clear();
}

/** @param {Pupil[]} pupils @param {number} id @param {(pupil: Pupil) => Partial<Pupil>} changes */
const updated = (pupils, id, changes) =>
  pupils.map((pupil) => (pupil.id === id ? { ...pupil, ...changes(pupil) } : pupil));

/**
 * Turn the names in a cell into ids, so that they follow a pupil who is renamed or away.
 * @param {Pupil[]} pupils @param {Pupil} pupil @param {string} text
 */
function apartFrom(pupils, pupil, text) {
  const others = pupils.filter((other) => other.on_list && other !== pupil);
  const away = pupils.filter((other) => !other.on_list && pupil.apart.includes(other.id));
  const [ids, unknown] = [new Set(away.map(({ id }) => id)), /** @type {string[]} */ ([])];
  for (const name of text.split(";").filter((part) => part.trim())) {
    const found = others.find((other) => spelling(other.name) === spelling(name));
    if (found) ids.add(found.id);
    else unknown.push(name.trim());
  }
  return { apart: [...ids], unknown: unknown.join("; ") };
}

/** A row that has just been named is someone who is back, if one of that name is off the list. */
function settleName(/** @type {Pupil[]} */ pupils, /** @type {number} */ id) {
  const row = pupils.find((pupil) => pupil.id === id);
  if (!row || row.listed_as || !row.name.trim()) return pupils;
  const back = pupils.find((one) => !one.on_list && spelling(one.name) === spelling(row.name));
  if (!back) return updated(pupils, id, ({ name }) => ({ listed_as: name.trim() }));
  const typed = Object.entries(row).filter(
    ([column, value]) => ["level", "group", "print", "language"].includes(column) && value,
  );
  const returned = { ...back, ...Object.fromEntries(typed), on_list: true };
  return pupils
    .filter((pupil) => pupil !== back)
    .map((pupil) => (pupil === row ? returned : pupil));
}

/** Take pupils off the list. A row that never had a name is nobody to remember. */
function takeOff(/** @type {Pupil[]} */ pupils, /** @type {(pupil: Pupil) => boolean} */ leaves) {
  return pupils.flatMap((pupil) => {
    const name = pupil.name.trim() || pupil.listed_as;
    if (!leaves(pupil)) return [pupil];
    return name ? [{ ...pupil, name, on_list: false, unknown: "" }] : [];
  });
}

/** @param {EventTarget | null} target */
function placeOf(target) {
  const holder = target instanceof HTMLElement && target.closest("[data-pupil]");
  const id = holder instanceof HTMLElement ? Number(holder.dataset.pupil) : 0;
  const name =
    draft()
      .pupils.find((pupil) => pupil.id === id)
      ?.name.trim() || "a new pupil";
  return { id, name };
}

box("pupil-rows").addEventListener("input", ({ target }) => {
  const control = /** @type {HTMLInputElement} */ (target);
  const [{ id, name }, column = ""] = [placeOf(control), control.dataset.column];
  const text = control.value;
  // Each choice in a menu is a change of its own, but a run of typing is one.
  const cell = control.type === "text" ? `${id} ${column}` : undefined;
  beingTyped.add(control);
  edit({ what: `the edit to ${name}`, cell }, (pupils) =>
    updated(pupils, id, (pupil) => {
      if (column === "apart") return apartFrom(pupils, pupil, text);
      if (column === "print") return { print: Number(text) || text || null };
      return { [column]: column === "name" ? text : text || null };
    }),
  );
});
box("pupil-rows").addEventListener("change", async ({ target }) => {
  const { id, name } = placeOf(target);
  const isName = target instanceof HTMLElement && target.dataset.column === "name";
  if (!isName || draft().pupils.find((pupil) => pupil.id === id)?.listed_as) return;
  await edit({ what: `the edit to ${name}`, cell: `${id} name` }, (all) => settleName(all, id));
});
box("pupil-rows").addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLButtonElement)) return;
  const { id, name } = placeOf(target);
  box("add-pupil").focus();
  edit({ what: `removing ${name}` }, (pupils) => takeOff(pupils, (pupil) => pupil.id === id));
});
box("off-list-names").addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLButtonElement)) return;
  const { id, name } = placeOf(target);
  box("add-pupil").focus();
  edit({ what: `bringing back ${name}` }, (pupils) =>
    updated(pupils, id, () => ({ on_list: true })),
  );
});
box("add-pupil").addEventListener("click", async () => {
  let id = 0;
  await edit({ what: "adding a pupil" }, (pupils) => {
    id = pupils.reduce((most, pupil) => Math.max(most, pupil.id), 0) + 1;
    return [...pupils, { id, name: "", apart: [], on_list: true }];
  });
  rowOf(id)?.querySelector("input")?.focus();
});
box("clear-pupils").addEventListener("click", () => {
  const question = `Take every pupil of ${shown.kept?.name} off the list? Undo brings them back.`;
  if (!confirm(question)) return;
  box("names").focus();
  edit({ what: "emptying the table" }, (pupils) => takeOff(pupils, (pupil) => pupil.on_list));
});
addEventListener("beforeunload", (event) => waiting && event.preventDefault());
