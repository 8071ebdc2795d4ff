// Saves a round's form for a spreadsheet, and reads a filled one into the marks.

import * as state from "./class-state.js";
import { askAbout, draft, shown } from "./class-state.js";
import { consult, keepMarks } from "./classes.js";
import { box, download, fileName, showLines } from "./dom.js";
import { chosenRound } from "./marks-view.js";
import { onPress, withLocked } from "./turns.js";

async function readFilledForm(/** @type {Files} */ files) {
  const [name = ""] = Object.keys(files);
  showLines(box("form-notes"), []);
  if (!(await state.isAsShown())) return;
  const { revision } = draft();
  const reply = await askAbout("read-form", "read", { filled_form: name }, async () => files);
  if (await keepMarks(reply, revision, `reading ${name}`))
    showLines(box("form-notes"), reply?.notices ?? []);
}

export const takeFilledForm = (/** @type {Files} */ files) => {
  box("form-notes").closest("details")?.setAttribute("open", "");
  return withLocked("choices", () => readFilledForm(files));
};

onPress("save-form", async () => {
  const bytes = (await consult("form", "past_round"))?.files["form.xlsx"];
  if (bytes) download(`${fileName(shown.kept?.name ?? "")}-round-${chosenRound()}.xlsx`, bytes);
});
