// The game picker: narrowing it, and adding a game of the host's own.
import { box, contents, element, input, select, showLines } from "./dom.js";
import { fontFile, job, values } from "./form.js";
import { work } from "./work.js";

/** @type {Files} the activity files that the host has opened */
const opened = {};
const tiles = () => /** @type {HTMLInputElement[]} */ ([...box("games").querySelectorAll("input")]);
const chosen = () => tiles().filter((tile) => tile.checked);

export const chosenGames = () => chosen().map((tile) => tile.value);

/** Give the files that the chosen games need: the host's own, and any that came with this site. */
export async function gameFiles() {
  /** @type {Files} */
  const files = { ...opened, ...(await fontFile()) };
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
    const words = element("span", { className: "quiet" }, "Your own game");
    box("games").append(
      element("label", { className: "game" }, tile, element("b", { dir: "auto" }), words),
    );
  }
  if (tile && title && !tile.dataset.kind) tile.nextElementSibling?.replaceChildren(title);
  if (tile) for (const other of tiles()) other.checked = other === tile;
  showGames();
  return Boolean(tile);
}

/** Show the games that suit the job and the filters. One that is chosen stays in sight. */
export function showGames() {
  const [players, minutes, kind] = ["players", "minutes", "kind"].map(
    (n) => select(`only-${n}`).value,
  );
  const booklet = job() === "booklet";
  const usable = (/** @type {HTMLInputElement} */ tile) =>
    !(booklet && tile.dataset.kind === "hidden");
  const kept = chosen()
    .filter(usable)
    .slice(0, booklet ? undefined : 1);
  if (!kept.length && !(booklet && tiles()[0]?.type === "checkbox"))
    kept.push(...tiles().filter(usable).slice(0, 1));
  let matches = 0;
  for (const tile of tiles()) {
    const facts = tile.dataset;
    const suits =
      (!players || !facts.players || facts.players.split(" ").includes(players)) &&
      (!minutes || !facts.minutes || Number(facts.minutes) <= Number(minutes)) &&
      (!kind || !facts.kind || facts.kind === kind);
    matches += Number(suits && usable(tile));
    tile.type = booklet ? "checkbox" : "radio";
    tile.checked = kept.includes(tile);
    /** @type {HTMLElement} */ (tile.parentElement).hidden =
      !usable(tile) || !(suits || tile.checked);
  }
  box("no-match").hidden = matches > 0;
  const titles = chosen().map((tile) => tile.parentElement?.querySelector("b")?.textContent);
  box("chosen").textContent = titles.join(", ") || "none yet";
}

async function openOwnGame() {
  const files = await contents(input("own-game").files ?? []);
  input("own-game").value = ""; // so that the same file can be chosen again once it is fixed
  showLines(box("findings"), []);
  Object.assign(opened, files);
  for (const activity of Object.keys(files)) {
    const request = async () =>
      /** @type {[object, Files]} */ ([
        { ...values(), activity },
        { ...opened, ...(await fontFile()) },
      ]);
    const reply = await work("check", request, "own-game");
    if (!reply) return;
    chooseGame(activity, reply.title);
    showLines(box("findings"), reply.notices ?? []);
  }
}

box("picker").addEventListener("change", showGames);
input("own-game").addEventListener("change", openOwnGame);
