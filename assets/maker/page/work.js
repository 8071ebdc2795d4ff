// Runs one piece of work at a time, with its progress in the bar and its problems in the form.
import { box, byId, element } from "./dom.js";
import { Failure, Stopped } from "./failures.js";
import { RARE_MEGABYTES, fetchRare, isRareKept, keepOffline } from "./offline.js";
import { clearProblems, showProblems } from "./problems.js";
import { ask, stop } from "./python.js";

const READY = "Ready.";
const bar = byId("progress", HTMLProgressElement);
const cancel = box("cancel");
const keepRare = element("button", { type: "button", id: "keep-letters", hidden: true });
/** @type {Promise<unknown>} */
let last = Promise.resolve();
let working = 0;
let cancels = 0;

/** @param {string} words @param {number | null} share from 0 to 1, or null if it is not known */
function showProgress(words, share) {
  if (box("status").textContent !== words) box("status").textContent = words;
  keepRare.hidden = true;
  bar.hidden = share === 1;
  if (share === null) bar.removeAttribute("value");
  else bar.value = share;
}

/** @param {Progress} step */
const showStep = ({ task, done, total }) =>
  showProgress(`${task}…`, total > 1 ? done / (total + 1) : null);

export const isWorking = () => working > 0;

/** Load Python behind the form. A trial kit has it import and cache what a real one will need. */
export async function getReady(/** @type {string} */ activity) {
  try {
    await ask("start", {}, {}, (step) => working || showStep(step));
    const kept = keepOffline();
    if (!working) await ask("kit", { activity });
    if (!working) showProgress(READY, 1);
    if (await kept) await sayWhatWorksOffline();
  } catch (error) {
    if (!working && !(error instanceof Stopped)) explain(error, "");
  }
}

/** Add to "Ready", unless the bar has since been given something else to say. */
async function sayWhatWorksOffline() {
  const isAll = await isRareKept();
  if (box("status").textContent !== READY) return;
  const but = isAll ? "" : ", except for Chinese, Japanese and Korean names";
  showProgress(`${READY} This page now works offline too${but}.`, 1);
  keepRare.hidden = isAll;
}

async function keepRareLetters() {
  box("make").focus();
  clearProblems();
  const show = (/** @type {number} */ share) =>
    working || showProgress("Fetching the letters…", share);
  try {
    show(0);
    await fetchRare(show);
  } catch (error) {
    if (!working) explain(error, "");
  }
  if (working) return;
  showProgress(READY, 1);
  await sayWhatWorksOffline();
}

const lastLine = (/** @type {unknown} */ error) =>
  (error instanceof Error ? error.message : String(error)).trim().split("\n").at(-1);

/** @param {unknown} error @param {string} field */
function explain(error, field) {
  if (error instanceof Stopped) return showProgress(error.message, 1);
  const text =
    error instanceof Failure ? error.message : `The work could not be finished: ${lastLine(error)}`;
  showProgress("Nothing was changed.", 1);
  clearProblems();
  showProblems([{ text }], field);
}

/**
 * Ask Python, after any work that is under way. If there are problems, show them and give nothing.
 * @param {string} action
 * @param {() => Promise<[object, Files]>} request its values and files
 * @param {string} field where a problem stands if it names no control
 * @returns {Promise<Answer | undefined>}
 */
export function work(action, request, field = "") {
  const cancelsBefore = cancels;
  working++;
  box("make").ariaDisabled = "true";
  const done = last.then(async () => {
    clearProblems();
    cancel.hidden = false;
    showProgress("Working…", null);
    try {
      const [values, files] = await request();
      if (cancels > cancelsBefore) throw new Stopped();
      const reply = await ask(action, values, files, showStep);
      keepOffline(); // in case the connection failed when the page first tried
      showProgress(reply.problems ? "Something needs putting right first." : "Done.", 1);
      if (!reply.problems) return reply;
      showProblems(reply.problems, field);
    } catch (error) {
      explain(error, field);
    } finally {
      if (document.activeElement === cancel) box("make").focus();
      cancel.hidden = --working === 0;
      box("make").ariaDisabled = String(working > 0);
    }
  });
  return (last = done);
}

keepRare.append(`Add those (${RARE_MEGABYTES} MB)`);
keepRare.addEventListener("click", keepRareLetters);
bar.after(keepRare);
cancel.addEventListener("click", () => {
  cancels++;
  stop();
});
