// The class's part of the form: its rounds, its pupils, and the links that save it.
import { attach, box, byId, fileName, input, offer, select, showLines } from "./dom.js";
import { fill, resetRarerOptions } from "./form.js";
import { chooseGame } from "./games.js";
import { showPupils } from "./pupils.js";
import { listClasses } from "./store.js";

/** @type {Round[]} */
let rounds = [];

export async function showClassNames(chosen = "") {
  const { names, usable } = await listClasses();
  offer(select("class"), [["", "A new class"], ...names.map((name) => [name, name])]);
  select("class").value = names.includes(chosen) ? chosen : "";
  box("no-storage").hidden = usable;
  return names;
}

/**
 * Show a class, or with no arguments an empty form for a new one. Until Python has read a class,
 * it can only be saved or deleted.
 * @param {Saved} [saved]
 * @param {Answer} [reply]
 */
export function showClass(saved, reply) {
  rounds = reply?.class?.rounds ?? [];
  box("new-class").hidden = Boolean(saved);
  box("class-files").hidden = !saved;
  for (const id of ["class-tools", "which-round", "save-json"]) box(id).hidden = !reply;
  showPupils(reply?.class?.pupils ?? []);
  const latest = rounds.length;
  const numbers = rounds.map((_, place) => latest - place);
  const change = (/** @type {number} */ n) =>
    `Change round ${n}${n < latest ? " and those after it" : ""}`;
  offer(select("round"), [
    ["", `A new round: round ${latest + 1}`],
    ...numbers.map((n) => [`${n}`, change(n)]),
  ]);
  offer(
    select("past_round"),
    numbers.map((n) => [`${n}`, `Round ${n}: ${rounds[n - 1]?.title}`]),
  );
  select("past_round").selectedIndex = 0;
  if (!saved) resetRarerOptions();
  showSettings(rounds.at(-1));
  chooseRound("");
  showPlayers();
  const json = reply?.files["class.json"];
  if (saved)
    attach(byId("save-class", HTMLAnchorElement), `${fileName(saved.name)}.zip`, saved.zip);
  if (json) attach(byId("save-json", HTMLAnchorElement), "class.json", json);
}

/** Choose a round to change, with the controls as it had them, or with "" a new one. */
export function chooseRound(/** @type {string} */ number) {
  select("round").value = number;
  box("weeks-field").hidden = Boolean(number);
  box("regroup-field").hidden = !number;
  input("regroup").checked = false;
  input("weeks").value = "1";
  showSettings(rounds[Number(number) - 1]);
}

function showSettings(/** @type {Round | undefined} */ round) {
  if (!round) return;
  fill(round.values);
  chooseGame(round.activity, round.title);
}

function clearMarking() {
  byId("moves", HTMLTextAreaElement).value = "";
  showLines(box("verdict"), []);
}

function showPlayers() {
  clearMarking();
  const round = rounds[Number(select("past_round").value) - 1];
  const names = [...(round?.players ?? [])].sort((one, other) => one.localeCompare(other));
  offer(
    select("player"),
    names.map((name) => [name, name]),
  );
}

select("round").addEventListener("change", () => chooseRound(select("round").value));
select("player").addEventListener("change", clearMarking);
select("past_round").addEventListener("change", showPlayers);
