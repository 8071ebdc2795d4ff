// The game picker: narrowing it, and adding a game of the host's own.
import { box, byId, element, input, select, showLines } from "./dom.js";
import { fill, fontFile, job, values } from "./form.js";
import { clearResults } from "./results.js";
import { withLocked } from "./turns.js";
import { work } from "./work.js";

/** @type {Files} the activity files that the host has opened */
const opened = {};
let hadUnit = false;
const tiles = () => /** @type {HTMLInputElement[]} */ ([...box("games").querySelectorAll("input")]);
const chosen = () => tiles().filter((tile) => tile.checked);

const takesSeveral = () => ["club", "booklet", "questions"].includes(job());
/** @type {Record<string, string[]>} the kinds of game that a job cannot use */
const UNSUITED = {
  kit: ["unit"],
  booklet: ["unit", "hidden"],
  questions: ["unit", "hidden", "open"],
  club: ["unit", "hidden", "open"],
};

export const chosenGames = () => chosen().map((tile) => tile.value);

/** Give the files that the chosen games need: the host's own, and any that came with this site. */
export async function gameFiles() {
  /** @type {Files} */
  const files = { ...opened, ...fontFile() };
  for (const { value, dataset } of chosen()) {
    if (dataset.file)
      files[value] = new Uint8Array(await (await fetch(dataset.file)).arrayBuffer());
  }
  return files;
}

/** Choose a game by its name, and say whether there is one. With a title, add it if there is not. */
export function chooseGame(/** @type {string} */ name, title = "") {
  let tile = tiles().find(({ value, dataset }) => name === value || name === dataset.folder);
  if (!tile && title) {
    tile = element("input", { type: "radio", name: "activity", value: name });
    const words = element("span", { className: "quiet" }, "Your own");
    box("games").append(
      element("label", { className: "game" }, tile, element("b", { dir: "auto" }), words),
    );
  }
  if (tile && title && !tile.dataset.kind) tile.nextElementSibling?.replaceChildren(title);
  if (tile) for (const other of tiles()) other.checked = other === tile;
  showGames();
  return Boolean(tile);
}

export function chooseGames(/** @type {string[]} */ names) {
  for (const tile of tiles()) {
    if (takesSeveral()) tile.type = "checkbox";
    tile.checked = names.includes(tile.value);
  }
}

/** Show the games that suit the job and the filters. One that is chosen stays in sight. */
export function showGames() {
  const wanted = [...box("filters").querySelectorAll("select")].map((menu) => menu.value);
  const several = takesSeveral();
  // A round that is made stays one lesson, so no unit can take its place.
  const unsuited = job() === "class" && select("round").value ? ["unit"] : UNSUITED[job()];
  const usable = (/** @type {HTMLInputElement} */ tile) =>
    !unsuited?.includes(tile.dataset.kind ?? "");
  const kept = chosen()
    .filter(usable)
    .slice(0, several ? undefined : 1);
  if (!kept.length && !(several && tiles()[0]?.type === "checkbox"))
    kept.push(
      ...tiles()
        .filter((tile) => usable(tile) && !tile.dataset.unit)
        .slice(0, 1),
    );
  let matches = 0;
  for (const tile of tiles()) {
    const matched = tile.dataset.matches?.split(" ");
    const fits = !matched || wanted.every((choice) => !choice || matched.includes(choice));
    matches += Number(fits && usable(tile));
    tile.type = several ? "checkbox" : "radio";
    tile.checked = kept.includes(tile);
    /** @type {HTMLElement} */ (tile.parentElement).hidden =
      !usable(tile) || !(fits || tile.checked);
  }
  byId("layout", HTMLTextAreaElement).placeholder = chosen()[0]?.dataset.layout ?? "";
  hadUnit ||= Boolean(chosen()[0]?.dataset.unit);
  box("picks").textContent = job() === "class" ? "Unit or game" : several ? "Games" : "Game";
  box("more-puzzles").hidden =
    !["kit", "class", "club"].includes(job()) || Boolean(chosen()[0]?.dataset.unit);
  box("no-match").hidden = matches > 0;
  const titles = chosen().map((tile) => tile.parentElement?.querySelector("b")?.textContent);
  box("chosen").textContent = titles.join(", ") || "none yet";
}

/** A deal or a layout is of one game, and means something else in another. */
function forgetDeal() {
  fill({ deal: "", layout: "" });
  clearResults();
}

/** A unit sets the number of weeks, and for a new class its level and its tables. */
function followUnit() {
  const unit = chosen()[0]?.dataset.unit;
  if (job() !== "class") return;
  const { weeks = 1, level, group_size } = JSON.parse(unit ?? "{}");
  if (unit || hadUnit) fill({ weeks });
  if (box("which-round").hidden)
    fill({ ...(level && { class_level: level }), ...(group_size && { group_size }) });
  hadUnit = Boolean(unit);
  for (const kind of ["input", "change"])
    input("weeks").dispatchEvent(new Event(kind, { bubbles: true }));
}

/** Check activity files, and choose the game that they make. A faulty one is chosen all the same. */
export const openOwnGames = (/** @type {Files} */ files) =>
  withLocked("choices", async () => {
    const names = Object.keys(files);
    const ask = (/** @type {string} */ action, /** @type {object} */ given) =>
      work(
        action,
        async () => [
          { ...values(), ...given },
          { ...opened, ...fontFile() },
        ],
        "own-game",
      );
    if (!names.length) return;
    Object.assign(opened, files);
    forgetDeal();
    showLines(box("findings"), []);
    for (const id of ["picker", "own-games"]) byId(id, HTMLDetailsElement).open = true;
    for (const activity of (await ask("games", { activities: names }))?.games ?? names) {
      chooseGame(activity, activity);
      const reply = await ask("check", { activity });
      if (!reply) return;
      const tile = tiles().find(({ value }) => value === activity);
      if (tile && reply.unit) tile.dataset.unit = JSON.stringify(reply.unit);
      chooseGame(activity, reply.title);
      followUnit();
      showLines(box("findings"), reply.notices ?? []);
    }
  });

box("picker").addEventListener("change", showGames);
box("games").addEventListener("change", forgetDeal);
box("games").addEventListener("change", followUnit);
