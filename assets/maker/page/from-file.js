// A plain script, since a page that is opened as a file can load no module.
if (location.protocol === "file:") {
  document.getElementById("from-file")?.removeAttribute("hidden");
  document.getElementById("maker")?.setAttribute("hidden", "");
}
