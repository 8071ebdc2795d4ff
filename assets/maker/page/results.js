// Offers what was made, the players' files apart from the host's, and pictures its pages.
import { attach, box, byId, element, showLines } from "./dom.js";
import { job } from "./form.js";
import { ask } from "./python.js";

const PAGES_AT_ONCE = 8;
const results = box("results");

export function clearResults() {
  for (const link of results.querySelectorAll("a")) URL.revokeObjectURL(link.href);
  box("kits").replaceChildren();
  results.hidden = true;
}

/**
 * @param {Answer} reply
 * @param {string[]} warnings the page's own
 * @param {{isSafe: boolean, onSave: () => void}} [ofClass] for rounds, whose zip is their class
 */
export function showResults({ kits = [], notices = [], files, zip = "" }, warnings = [], ofClass) {
  clearResults();
  showLines(box("notices"), [...warnings, ...notices]);
  box("kits").append(...kits.map((kit) => kitPanel(kit, files, kits.length === 1)));
  box("keep-class").hidden = !ofClass;
  box("everything").hidden = Boolean(ofClass);
  box("not-promised").hidden = ofClass?.isSafe ?? true;
  box("saved-now").hidden = true;
  box("another").hidden = job() === "class";
  const link = byId(ofClass ? "class-zip" : "kit-zip", HTMLAnchorElement);
  attach(link, zip, /** @type {Bytes} */ (files[zip])).onclick = () => {
    ofClass?.onSave();
    box("saved-now").hidden = false;
  };
  results.hidden = false;
  box("results-heading").focus({ preventScroll: true });
  results.scrollIntoView();
}

/** @param {Kit} kit @param {Files} files @param {boolean} pictured at once */
function kitPanel(kit, files, pictured) {
  const panel = /** @type {HTMLElement} */ (
    byId("kit", HTMLTemplateElement).content.children[0]?.cloneNode(true)
  );
  const part = (/** @type {string} */ name) =>
    /** @type {HTMLElement} */ (panel.querySelector(name));
  const link = (/** @type {string} */ name, /** @type {string} */ words, className = "") =>
    attach(element("a", { className }, words), name, /** @type {Bytes} */ (files[name]));
  part("h3").textContent = kit.title;
  part(".summary").textContent = kit.summary;
  for (const { name, audience, label, detail } of kit.files) {
    const words = element("span", { className: "quiet" }, detail);
    part(`.${audience} ul`).append(
      element("li", {}, link(name, `${label} (PDF)`, "download"), words),
    );
  }
  for (const fold of panel.querySelectorAll("details")) {
    const name = kit.files.find(({ audience }) => audience === fold.dataset.audience)?.name;
    const pdf = /** @type {Bytes} */ (files[name ?? ""]);
    fold.addEventListener("toggle", () => picturePages(fold, pdf), { once: true });
    fold.open = pictured && fold.dataset.audience === "players";
  }
  return panel;
}

/** Draw a few more pages, one request each, so that other work need not wait for them all. */
async function picturePages(/** @type {HTMLElement} */ fold, /** @type {Bytes} */ pdf) {
  const list = /** @type {HTMLElement} */ (fold.querySelector("ol"));
  const more = /** @type {HTMLElement} */ (fold.querySelector(".more"));
  const last = list.children.length + PAGES_AT_ONCE;
  let total = last;
  more.hidden = true;
  more.onclick = () => picturePages(fold, pdf);
  try {
    for (
      let page = list.children.length;
      page < Math.min(last, total) && fold.isConnected;
      page++
    ) {
      const reply = await ask("picture", { pdf: "kit.pdf", page }, { "kit.pdf": pdf });
      total = reply.pages ?? 0;
      list.append(element("li", {}, pageButton(reply, `Page ${page + 1} of ${total}`)));
    }
  } catch {
    // The work was stopped, or the part that draws is out of reach. The button tries again.
  }
  more.hidden = list.children.length >= total;
}

/** @param {Answer} reply @param {string} name */
function pageButton({ files, width = 1 }, name) {
  const pixels = new Uint8ClampedArray(/** @type {Bytes} */ (files.pixels).buffer);
  const image = new ImageData(pixels, width);
  const canvas = element("canvas", { width, height: image.height, ariaHidden: "true" });
  canvas.getContext("2d", { alpha: false })?.putImageData(image, 0, 0);
  const button = element("button", { type: "button", ariaExpanded: "false" }, canvas, name);
  button.onclick = () => (button.ariaExpanded = String(button.ariaExpanded !== "true"));
  return button;
}
