// Follows the chosen job. A class has settings of its own, apart from a kit's and a booklet's.
import { box, input } from "./dom.js";
import { chosenFont, fill, job, settings, showJob, useFont, usualSettings } from "./form.js";
import { chooseGames, chosenGames, showGames } from "./games.js";
import { clearProblems } from "./problems.js";
import { clearResults } from "./results.js";
import { showStep } from "./steps.js";

/** @type {Record<string, unknown>} what the link asked for, and the paper that the host uses */
export const preferred = {};
/** @type {{settings: Record<string, unknown>, games: string[], font?: Font} | undefined} */
let setAside;
/** @type {boolean | undefined} */
let showsClass;

export const startingSettings = () => ({ ...usualSettings(), ...preferred });

export function followJob() {
  if (showsClass !== undefined && showsClass !== (job() === "class")) {
    const next = setAside ?? { settings: startingSettings(), games: chosenGames() };
    setAside = { settings: settings(), games: chosenGames(), font: chosenFont() };
    fill(next.settings);
    chooseGames(next.games);
    useFont(next.font);
  }
  showsClass = job() === "class";
  showJob();
  showGames();
  showStep();
  clearProblems();
  clearResults();
  const here = location.pathname + location.search;
  history.replaceState(null, "", job() === "kit" ? here : `${here}#${job()}`);
  box("jobs").dispatchEvent(new Event("followed"));
}

export function chooseJob(/** @type {string} */ name) {
  input(`job-${name}`).checked = true;
  followJob();
}

box("jobs").addEventListener("change", followJob);
