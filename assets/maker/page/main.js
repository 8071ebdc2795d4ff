// Starts the page: reads its address, keeps the form true to what is made, and makes it.
import { keepFont, say, startClasses } from "./class-state.js";
import { makeRounds } from "./classes.js";
import { box, byId, contents, input, select } from "./dom.js";
import "./drops.js";
import { changedSettings, fill, form, job, useFont, values } from "./form.js";
import { chooseGame, chosenGames, gameFiles } from "./games.js";
import { chooseJob, followJob, preferred } from "./jobs.js";
import "./marks-edits.js";
import { interruptedClass, readNote, writeNote } from "./notes.js";
import { clearProblems, showProblems } from "./problems.js";
import "./reports.js";
import { clearResults, showResults } from "./results.js";
import { withLocked } from "./turns.js";
import { getReady, isWorking, work } from "./work.js";

const LAST_JOB = "kitgen-job";
const PAPER = "kitgen-paper";
const WAYS_TO_A_DEAL = ["level", "deal", "layout"];
let making = false;

async function makeKit() {
  const activities = chosenGames();
  const list = job() === "club" ? await contents(input("club-list").files ?? []) : {};
  const reply = await work(job(), async () => [
    { ...values(), activity: activities[0], activities, club_list: Object.keys(list)[0] },
    { ...list, ...(await gameFiles()) },
  ]);
  if (reply) showResults(reply);
}

async function submit() {
  if (making) return;
  making = true;
  clearProblems();
  clearResults();
  const made = withLocked("choices", () => (job() === "class" ? makeRounds() : makeKit()));
  await made.finally(() => (making = false));
}

/** Fill in what the link asks for. Whatever the host chose while the page loaded stays. */
function readLink() {
  const [query, chosen] = [new URLSearchParams(location.search), changedSettings()];
  const named = (/** @type {string[]} */ ...names) =>
    Object.fromEntries(names.filter((n) => query.get(n)).map((n) => [n, query.get(n)]));
  if (typeof chosen.paper === "string") writeNote(PAPER, chosen.paper);
  const paper = chosen.paper ?? readNote(PAPER) ?? "a4"; // a browser may refuse to keep notes
  Object.assign(preferred, { paper }, named("paper", "language"));
  const hasWay = WAYS_TO_A_DEAL.some((name) => name in chosen) || chosenGames().length > 0;
  const way = hasWay ? {} : named(query.get("deal") ? "deal" : "level");
  const refused = fill({ ...preferred, ...way, ...chosen });
  const game = chosenGames().length ? null : query.get("game");
  if (game && chooseGame(game)) byId("picker", HTMLDetailsElement).open = false;
  else if (game) refused.push("game");
  return refused.map((name) => ({
    text: `The link asked for the ${name} “${query.get(name)}”, which is not here. Choose another.`,
    control: name,
  }));
}

/** Empty whatever a change has made stale, so that the form never says two things. */
function followChange(/** @type {Event} */ { target }) {
  if (!(target instanceof HTMLElement) || target.closest("[data-aside]")) return;
  const name = target.getAttribute("name") ?? "";
  if (WAYS_TO_A_DEAL.includes(name)) {
    const others = WAYS_TO_A_DEAL.filter((other) => other !== name);
    fill(Object.fromEntries(others.map((other) => [other, ""])));
  }
  if (name === "club_names" || target.id === "club-list") fill({ players: "" });
  if (name === "players" || target.id === "club-list") fill({ club_names: "" });
  if (name === "players" || name === "club_names") input("club-list").value = "";
  if (name === "ladder") fill({ deal: "", layout: "" });
  if ((name === "deal" || name === "layout") && job() === "kit") fill({ ladder: "" });
  clearResults();
}

form.addEventListener("input", followChange);
// Enter in a pupil's name or a record's moves must not use up a round.
form.addEventListener("keydown", (event) => {
  const { target } = event;
  const isField = target instanceof HTMLInputElement && target.type !== "file";
  if (event.key !== "Enter" || !isField || job() !== "class") return;
  event.preventDefault();
  target.dispatchEvent(new Event("change", { bubbles: true }));
});
box("another").addEventListener("click", () => {
  if (isWorking()) return;
  fill({ seed: String(Math.ceil(Math.random() * 9999)), deal: "", layout: "" });
  form.requestSubmit();
});
box("jobs").addEventListener("followed", () => {
  writeNote(LAST_JOB, job() === "class" ? "class" : null);
  if (job() === "class") startClasses();
});
select("paper").addEventListener("change", () => {
  preferred.paper = select("paper").value;
  writeNote(PAPER, select("paper").value);
});
input("font").addEventListener("change", async () => {
  const [file, bytes] = Object.entries(await contents(input("font").files ?? []))[0] ?? [];
  if (!file || !bytes) return;
  useFont({ file, bytes });
  if (job() === "class") keepFont({ file, bytes });
});

const refusals = readLink();
// A teacher who comes back with no link is most likely here for their class.
const linked = location.hash.slice(1) || (!location.search && readNote(LAST_JOB)) || "";
if (job() === "kit" && ["class", "club", "booklet", "questions"].includes(linked))
  input(`job-${linked}`).checked = true;
followJob();
showProblems(refusals, "activity");
form.addEventListener("submit", submit);
if (document.body.dataset.pressed) submit();
getReady(form.dataset.trial ?? "");
const interrupted = await interruptedClass();
if (interrupted) {
  if (job() !== "class" && !making) chooseJob("class");
  say(
    `Warning: the page closed while it was making a round for ${interrupted}. Nothing is half made: the class is as it was last stored.`,
  );
}
