// Starts the page: reads its address, follows the chosen job, and makes it.
import { makeRound, startClasses } from "./classes.js";
import { box, byId, input, select, showLines } from "./dom.js";
import { fill, form, job, showJob, values } from "./form.js";
import { chooseGame, chosenGames, gameFiles, showGames } from "./games.js";
import { clearProblems, showProblems } from "./problems.js";
import { ask } from "./python.js";
import { clearResults, showResults } from "./results.js";
import { interruptedClass, note } from "./store.js";
import { getReady, isWorking, work } from "./work.js";

const PAPER = "kitgen-paper";
const query = new URLSearchParams(location.search);
/** @type {Promise<unknown> | undefined} */
let classesStarted;
let making = false;

function followJob() {
  showJob();
  showGames();
  clearProblems();
  clearResults();
  history.replaceState(
    null,
    "",
    job() === "kit" ? location.pathname + location.search : `#${job()}`,
  );
  if (job() === "class") classesStarted ??= startClasses();
}

async function make() {
  if (job() === "class") return makeRound();
  const activities = chosenGames();
  const reply = await work(job(), async () => [
    { ...values(), activity: activities[0], activities },
    await gameFiles(),
  ]);
  if (reply) showResults(reply);
}

function readQuery() {
  const [game, given] = [query.get("game"), { paper: note(PAPER) ?? "a4" }];
  const asked = ["deal", "level", "paper", "language"].filter((name) => query.get(name));
  const refused = fill({
    ...given,
    ...Object.fromEntries(asked.map((name) => [name, query.get(name)])),
  });
  if (game && chooseGame(game)) byId("picker", HTMLDetailsElement).open = false;
  else if (game) refused.push("game");
  const text = (/** @type {string} */ name) =>
    `The link asked for the ${name} “${query.get(name)}”, which is not here. Choose another.`;
  showProblems(
    refused.map((name) => ({ text: text(name), control: name })),
    "activity",
  );
}

async function submit() {
  if (making) return;
  making = true;
  clearProblems();
  clearResults();
  box("another").hidden = job() === "class";
  await make().finally(() => (making = false));
}

// Enter in a pupil's name or a record's moves must not use up a round.
form.addEventListener("keydown", (event) => {
  if (
    event.key === "Enter" &&
    event.target instanceof HTMLInputElement &&
    job() === "class" &&
    event.target.type !== "file"
  ) {
    event.preventDefault();
  }
});
box("another").addEventListener("click", () => {
  if (isWorking()) return;
  fill({ seed: String(Math.ceil(Math.random() * 9999)), deal: "", layout: "" });
  form.requestSubmit();
});
box("jobs").addEventListener("change", followJob);
// Fetch a language as soon as it is chosen. If that fails, Make will try again and say why.
select("language").addEventListener("change", () => ask("start", values()).catch(() => {}));
select("paper").addEventListener("change", () => note(PAPER, select("paper").value));

const interrupted = await interruptedClass();
if (interrupted || location.hash === "#class") input("job-class").checked = true;
else if (location.hash === "#booklet") input("job-booklet").checked = true;
followJob();
readQuery();
if (interrupted) {
  const words = `Warning: the page closed while it was making a round for ${interrupted}. Nothing is half made: the class is as it was last stored.`;
  showLines(box("class-notes"), [words]);
}
form.addEventListener("submit", submit);
if (document.body.dataset.pressed) submit();
getReady(form.dataset.trial ?? "");
