// Takes a file that is dropped anywhere on the page, or chosen as a class list, by its kind.
import { openSaved } from "./class-files.js";
import { readListFile } from "./class-lists.js";
import { contents, input } from "./dom.js";
import { job } from "./form.js";
import { openOwnGames } from "./games.js";
import { chooseJob } from "./jobs.js";
import { takeFilledForm } from "./marks-form.js";
import { goToStep, step } from "./steps.js";

async function take(/** @type {Iterable<File>} */ chosen, isList = false) {
  const files = await contents(chosen);
  const [name, bytes] = Object.entries(files)[0] ?? [];
  if (!name || !bytes) return;
  if (/\.toml$/i.test(name)) return openOwnGames(files);
  if (job() !== "class") chooseJob("class");
  if (/\.(zip|json)$/i.test(name)) return openSaved(name, bytes);
  if (!isList && step() === "mark") return takeFilledForm({ [name]: bytes });
  goToStep("pupils");
  return readListFile({ [name]: bytes });
}

for (const id of ["list-file", "class-file", "own-game", "filled-form"]) {
  input(id).addEventListener("change", () => {
    const chosen = [...(input(id).files ?? [])];
    input(id).value = ""; // so that the same file can be chosen again once it is corrected
    if (id === "own-game") contents(chosen).then(openOwnGames);
    else if (id === "filled-form") contents(chosen).then(takeFilledForm);
    else take(chosen, id === "list-file");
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
  const isList = !/\.(toml|zip|json)$/i.test(dataTransfer.files[0]?.name ?? "");
  if (job() === "club" && isList) {
    input("club-list").files = dataTransfer.files;
    input("club-list").closest("details")?.setAttribute("open", "");
    input("club-list").dispatchEvent(new Event("input", { bubbles: true }));
  } else take([...dataTransfer.files]);
});
