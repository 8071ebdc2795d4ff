// Reads a class list, or pasted names, into the table of pupils.
import { askAbout, catchUp, change, draft, refuse, shown, withDraft } from "./class-state.js";
import { box, byId, showLines } from "./dom.js";
import { clearResults } from "./results.js";
import { inTurn, withLocked } from "./turns.js";

const PASTED = "pasted names.txt";
const names = byId("names", HTMLTextAreaElement);

/** @typedef {{adding?: boolean, replace_pupils?: boolean}} Way */
/** @type {{list: Files, way: Way, before?: Pupil[], after?: Pupil[]} | undefined} */
let last;

/** Forget the last list, which could be read again only into the table that it gave. */
export function forgetList() {
  last = undefined;
  showLines(box("reading"), []);
  box("add-list").hidden = box("replace-pupils").hidden = true;
}

/** Give, by id, what the host has changed in the table since a list gave it. */
function correctionsSince(/** @type {Pupil[]} */ listed) {
  const asRead = new Map(listed.map((pupil) => [pupil.id, new Map(Object.entries(pupil))]));
  const changes = (/** @type {Pupil} */ pupil) =>
    Object.entries(pupil).filter(
      ([column, value]) => String(value ?? "") !== String(asRead.get(pupil.id)?.get(column) ?? ""),
    );
  const rows = draft().pupils.filter((pupil) => changes(pupil).length);
  return new Map(rows.map((pupil) => [pupil.id, Object.fromEntries(changes(pupil))]));
}

/**
 * Read the last list. If it was read before, that reading gives way, but no correction does.
 * @returns {Promise<boolean | void>}
 */
async function readLast() {
  const reading = last;
  if (!reading) return refuse("roster", "Paste some names, or choose a class list.");
  const { list, way, before = draft().pupils, after } = reading;
  const { revision } = draft();
  const corrections = after ? correctionsSince(after) : new Map();
  const old = new Set(before.map(({ id }) => id));
  const misread = new Set(
    after?.map(({ id }) => id).filter((id) => !old.has(id) && !corrections.has(id)),
  );
  const table = draft().pupils.map((p) => (misread.has(p.id) ? { ...p, on_list: false } : p));
  const [name = ""] = Object.keys(list);
  const asked = { list: name, pupils: table, ...way, ...(after && { replace_pupils: true }) };
  forgetList();
  last = reading;
  const reply = await askAbout("list", "roster", asked, async () => list);
  const isOtherClass = reply?.other_class === true;
  box("add-list").hidden = !isOtherClass;
  box("replace-pupils").hidden = !isOtherClass && !(way.adding && before.length && reply);
  if (isOtherClass) return refuse("reading", reply.notices?.join(" ") ?? "");
  if (!reply?.pupils) return;
  const read = reply.pupils.filter((pupil) => pupil.on_list || !misread.has(pupil.id));
  const pupils = read.map((pupil) => ({ ...pupil, ...corrections.get(pupil.id) }));
  const doubts = [...(way.adding && !after ? draft().doubts : []), ...(reply.doubts ?? [])];
  clearResults();
  let isOvertaken = false;
  await change((kept) => {
    isOvertaken = Boolean(revision) && kept.draft?.revision !== revision;
    return isOvertaken ? kept : withDraft(kept, { pupils, doubts }, { what: "reading the list" });
  });
  if (isOvertaken) return readLast(); // another tab changed the table meanwhile
  last = { list, way, before, after: read };
  showLines(box("reading"), [...(reply.notices ?? []), ...(after ? [] : (reply.changes ?? []))]);
  if (name === PASTED) names.value = "";
  return true;
}

/** Read any names that were pasted, and say whether the table now has them all. */
export async function readPasted() {
  if (!names.value.trim()) return true;
  // The mark tells the reader that this is Unicode.
  const text = new TextEncoder().encode(`\ufeff${names.value}`);
  last = { list: { [PASTED]: text }, way: { adding: true } };
  return Boolean(await readLast());
}

/** @param {() => Promise<unknown>} read */
const withTable = (read) =>
  withLocked("class-part", async () => {
    if (!(await catchUp())) forgetList();
    if (!shown.kept || shown.kept.draft) await read();
  });

export const readListFile = (/** @type {Files} */ list) =>
  withTable(() => {
    last = { list, way: {} };
    return readLast();
  });

const readAs = (/** @type {Way} */ way) =>
  withTable(() => {
    last &&= { ...last, way };
    return readLast();
  });

box("read-names").addEventListener("click", () =>
  withTable(names.value.trim() ? readPasted : readLast),
);
box("add-list").addEventListener("click", () => readAs({ adding: true }));
box("replace-pupils").addEventListener("click", () => readAs({ replace_pupils: true }));
box("accept-doubts").addEventListener("click", () => {
  const step = { what: "accepting the table" };
  inTurn(() => change((kept) => withDraft(kept, { doubts: [] }, step)));
  box("add-pupil").focus();
});
addEventListener("beforeunload", (event) => names.value.trim() && event.preventDefault());
