// A plain script, for what cannot wait for the modules. A page opened as a file gets none at all.

const PATIENCE = 60_000; // milliseconds for the modules to come

function sayNotLoaded() {
  const words =
    "This page could not be fetched whole. Check the connection, and reload it. " +
    "If it happens again, tell whoever runs the site.";
  document.getElementById("status")?.replaceChildren(words);
  document.getElementById("progress")?.setAttribute("hidden", "");
}

// The page counts as loaded only once its modules have run, or failed.
const stalled = setTimeout(sayNotLoaded, PATIENCE);
addEventListener(
  "error",
  ({ target }) => target instanceof HTMLScriptElement && sayNotLoaded(),
  true,
);

addEventListener("DOMContentLoaded", () => {
  clearTimeout(stalled);
  if (location.protocol !== "file:") return;
  document.getElementById("from-file")?.removeAttribute("hidden");
  document.getElementById("maker")?.setAttribute("hidden", "");
});

// A press that comes before main.js is listening is kept for it.
addEventListener("submit", (event) => {
  event.preventDefault();
  document.body.dataset.pressed = "yes";
});
