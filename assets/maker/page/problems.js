// Shows each problem beside the control that it is about.
import { box, element } from "./dom.js";
import { showStepOf } from "./steps.js";

export function clearProblems() {
  for (const shown of document.querySelectorAll(".problem")) shown.remove();
  for (const control of document.querySelectorAll("[aria-invalid]:not([data-cell])")) {
    control.removeAttribute("aria-invalid");
    control.removeAttribute("aria-describedby");
  }
}

/** @param {string | null | undefined} name */
function fieldOf(name) {
  const fields = [...document.querySelectorAll(`[data-field~="${CSS.escape(name ?? "")}"]`)];
  return fields.find((field) => !field.closest("[hidden]"));
}

/** @param {Problem[]} problems @param {string} usual the field for those that name none on show */
export function showProblems(problems, usual) {
  const shown = problems.map((problem, number) => {
    const field = fieldOf(problem.control) ?? fieldOf(usual) ?? box("general");
    const text = problem.text.charAt(0).toUpperCase() + problem.text.slice(1);
    const words = element("p", { className: "problem", id: `problem-${number}`, role: "alert" });
    words.append(problem.source ? problem.text : text);
    if (problem.source) words.append(element("code", {}, problem.source));
    field.append(words);
    if (!number) showStepOf(field);
    for (
      let fold = field.closest("details");
      fold;
      fold = fold.parentElement?.closest("details") ?? null
    ) {
      fold.open = true;
    }
    const row = problem.row && field.querySelector(`tbody tr:nth-child(${problem.row})`);
    const control = (row || field).querySelector("input, select, textarea, button");
    control?.setAttribute("aria-invalid", "true");
    control?.setAttribute("aria-describedby", words.id);
    return { words, control };
  });
  const [first] = shown;
  if (first?.control instanceof HTMLElement) first.control.focus({ preventScroll: true });
  first?.words.scrollIntoView({ block: "center" });
}
