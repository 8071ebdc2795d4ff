// A class's five steps. One is shown at a time, and the page always says what comes next.

import { box, byId } from "./dom.js";
import { form, job } from "./form.js";
import { readNote, writeNote } from "./notes.js";

const LAST_STEP = "kitgen-step";
const NEED_A_ROUND = ["print", "mark", "report"];
const buttons = [...box("steps").querySelectorAll("button")];

let wanted = readNote(LAST_STEP) ?? "pupils";
/** @type {{pupils: number, rounds: number, due: number}} `due` is the round to print next */
let stage = { pupils: 0, rounds: 0, due: 0 };

/** The step that the host was last at, though the class may not have been read yet. */
export const wantedStep = () => wanted;
export const step = () => (!stage.rounds && NEED_A_ROUND.includes(wanted) ? "pupils" : wanted);

/** @returns {[words: string, label?: string, next?: string]} */
function whatComesNext() {
  const { pupils, rounds, due } = stage;
  const isOver = due > rounds;
  if (!pupils) return ["Start by pasting your pupils' names, or choosing a class list."];
  if (step() === "plan") return ["Choose a unit or a game, and press the button at the foot."];
  if (step() === "pupils" && !isOver)
    return ["Add a joiner, or change a need.", "Next: print", "print"];
  if (step() === "pupils") return ["Check the table. Then plan the lessons.", "Next: plan", "plan"];
  if (step() === "print")
    return ["Print the round and teach it. Then mark it.", "Next: mark", "mark"];
  if (step() === "mark") return ["Every mark is kept as you type it.", "Next: report", "report"];
  if (isOver) return ["Every round is marked. Send the slips home.", "Next: plan more", "plan"];
  return [
    "Look at any suggested levels before you print again.",
    `Next: print round ${due}`,
    "print",
  ];
}

export function showStep() {
  const isClass = job() === "class";
  for (const part of form.querySelectorAll("[data-step]")) {
    const steps = part.getAttribute("data-step")?.split(" ") ?? [];
    // Unlike those of another job, another step's controls still count, so they are not `hidden`.
    part.classList.toggle("other-step", isClass && !steps.includes(step()));
  }
  for (const button of buttons) {
    button.ariaCurrent = button.value === step() ? "step" : null;
    button.disabled = !stage.rounds && NEED_A_ROUND.includes(button.value);
  }
  const [words, label = "", next = ""] = whatComesNext();
  if (box("next-step").textContent !== words) box("next-step").textContent = words;
  Object.assign(byId("go-on", HTMLButtonElement), { textContent: label, value: next });
  box("go-on").hidden = !isClass || !label;
}

export function followClass(/** @type {typeof stage} */ now) {
  stage = now;
  showStep();
}

export function goToStep(/** @type {string} */ name) {
  writeNote(LAST_STEP, (wanted = name));
  showStep();
}

/** Bring a control's step into view, as a problem with it must be. */
export function showStepOf(/** @type {Element} */ control) {
  const [name] = control.closest(".other-step")?.getAttribute("data-step")?.split(" ") ?? [];
  if (name) goToStep(name);
}

for (const button of [...buttons, byId("go-on", HTMLButtonElement)]) {
  button.addEventListener("click", () => {
    const [name, isNext] = [button.value, button.id === "go-on"];
    goToStep(name);
    box("steps").dispatchEvent(new CustomEvent("stepped", { detail: { isNext } }));
    box("steps").scrollIntoView();
    box(`step-${name}`).focus({ preventScroll: true });
  });
}
