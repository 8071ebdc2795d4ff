// A plain script, for what cannot wait for the modules. A page opened as a file gets none at all.

addEventListener("DOMContentLoaded", () => {
  if (location.protocol !== "file:") return;
  document.getElementById("from-file")?.removeAttribute("hidden");
  document.getElementById("maker")?.setAttribute("hidden", "");
});

// A press that comes before main.js is listening is kept for it.
addEventListener("submit", (event) => {
  event.preventDefault();
  document.body.dataset.pressed = "yes";
});
