// Takes a file that is dropped anywhere on the page, or chosen as a class list, by its kind.
import { openSaved } from "./class-files.js";
import { readListFile } from "./class-lists.js";
import { contents, input } from "./dom.js";
import { job } from "./form.js";
import { openOwnGames } from "./games.js";
import { chooseJob } from "./jobs.js";

async function take(/** @type {Iterable<File>} */ chosen) {
  const files = await contents(chosen);
  const [name, bytes] = Object.entries(files)[0] ?? [];
  if (!name || !bytes) return;
  if (/\.toml$/i.test(name)) return openOwnGames(files);
  if (job() !== "class") chooseJob("class");
  return /\.(zip|json)$/i.test(name) ? openSaved(name, bytes) : readListFile({ [name]: bytes });
}

for (const id of ["list-file", "class-file", "own-game"]) {
  input(id).addEventListener("change", () => {
    const chosen = [...(input(id).files ?? [])];
    input(id).value = ""; // so that the same file can be chosen again once it is corrected
    if (id === "own-game") contents(chosen).then(openOwnGames);
    else take(chosen);
  });
}
// A file dropped a little off the mark would replace the page, so the whole page takes it.
document.addEventListener("dragover", (event) => {
  if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
});
document.addEventListener("drop", (event) => {
  const { dataTransfer, target } = event;
  const isForControl = target instanceof HTMLInputElement && target.type === "file";
  if (!dataTransfer?.files.length || isForControl) return;
  event.preventDefault();
  take([...dataTransfer.files]);
});
