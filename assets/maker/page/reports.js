// What comes of a class's marks: suggested levels, and the reports.

import * as state from "./class-state.js";
import { askAbout, draft, refuse, say, shown } from "./class-state.js";
import { roundWords } from "./class-view.js";
import { consult, remakeFrom } from "./classes.js";
import { box, element, offer, select } from "./dom.js";
import { lastMarked } from "./marks-view.js";
import { showResults } from "./results.js";
import { step } from "./steps.js";
import { inTurn, onPress } from "./turns.js";

let suggestedFor = ""; // the revision of the class

async function showSuggestions() {
  const { revision, marks = {} } = draft();
  if (step() !== "report" || revision === suggestedFor || !shown.about) return;
  const { suggestions } = (await askAbout("suggest", "report")) ?? {};
  const ticks = (suggestions ?? []).map(({ id, level, text }) => {
    const tick = element("input", { type: "checkbox", value: level });
    tick.dataset.pupil = String(id);
    return element("label", { className: "tick" }, tick, text);
  });
  const last = shown.about.rounds.length;
  const unmarked = shown.about.rounds.map((_, place) => place + 1).slice(lastMarked(marks));
  offer(select("accept-from"), [
    ...unmarked.map((n) => [`${n}`, `In ${roundWords(n, last)}, made again for today's table`]),
    ["", "Only in rounds that are not made yet"],
  ]);
  select("accept-from").selectedIndex = 0;
  box("suggestions").replaceChildren(...ticks);
  box("suggested").hidden = !ticks.length;
  box("no-suggestions").hidden = !suggestions || ticks.length > 0;
  suggestedFor = revision;
}

async function acceptLevels() {
  const ticked = [...box("suggestions").querySelectorAll("input")].filter((tick) => tick.checked);
  const levels = new Map(ticked.map((tick) => [Number(tick.dataset.pupil), tick.value]));
  const from = select("accept-from").value;
  if (!levels.size) return refuse("suggestions", "Tick each pupil whose level is to change.");
  if (!(await state.isAsShown())) return;
  await state.changePupils({ what: "the new levels" }, (pupils) =>
    pupils.map((pupil) => ({ ...pupil, level: levels.get(pupil.id) ?? pupil.level })),
  );
  const moved = draft().pupils.filter(({ id }) => levels.has(id));
  const news = `New levels: ${moved.map(({ name, level }) => `${name}, ${level}`).join("; ")}.`;
  return from ? remakeFrom(from, [news]) : say(news);
}

onPress("accept", acceptLevels);

onPress("report", async () => {
  const reply = await consult("report", "report");
  if (reply) showResults(reply);
});

for (const event of ["stepped", "shown"]) {
  box("steps").addEventListener(event, () => step() === "report" && inTurn(showSuggestions));
}
