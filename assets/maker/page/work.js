// Runs one piece of work at a time, with its progress in the bar and its problems in the form.
import { box, byId } from "./dom.js";
import { fetching, keptOffline } from "./offline.js";
import { clearProblems, showProblems } from "./problems.js";
import { Stopped, Unreached, ask, stop } from "./python.js";

const bar = byId("progress", HTMLProgressElement);
const cancel = box("cancel");
const FETCHED = 0.8; // the share of the bar that the download takes, before Python starts
/** @type {Promise<unknown>} */
let last = Promise.resolve();
let working = 0;
let cancels = 0;
let ready = false;

/** @param {string} words @param {number | null} share from 0 to 1, or null if it is not known */
function showProgress(words, share) {
  if (box("status").textContent !== words) box("status").textContent = words;
  bar.hidden = share === 1;
  if (share === null) bar.removeAttribute("value");
  else bar.value = share;
}

export const isWorking = () => working > 0;

/** Load Python behind the form. A trial kit has it import and cache what a real one will need. */
export async function getReady(/** @type {string} */ activity) {
  ready = false;
  fetching.onmessage = ({ data }) => ready || showProgress("Fetching kitgen…", data * FETCHED);
  const offline = await keptOffline;
  fetching.onmessage = null;
  showProgress("Starting kitgen…", FETCHED);
  try {
    await ask(working ? "start" : "kit", { activity });
    ready = true;
    if (!working) showProgress(offline ? "Ready. This page now works offline too." : "Ready.", 1);
  } catch (error) {
    if (!working && !(error instanceof Stopped)) explain(error, "");
  }
}

/** @param {unknown} error @param {string} field */
function explain(error, field) {
  if (error instanceof Stopped) return showProgress("Stopped. Nothing was changed.", 1);
  const text =
    error instanceof Unreached
      ? "A part of kitgen could not be fetched. Check the connection, and reload the page."
      : `The work could not be finished: ${String(error).trim().split("\n").at(-1)}`;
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
    if (ready) showProgress("Working…", null);
    try {
      const [values, files] = await request();
      if (cancels > cancelsBefore) throw new Stopped();
      const reply = await ask(action, values, files, (step) =>
        showProgress(`${step.task}…`, step.total > 1 ? step.done / (step.total + 1) : null),
      );
      ready = true;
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

cancel.addEventListener("click", () => {
  cancels++;
  stop();
});
