// Small ways to find and make elements. Text only ever goes in as text.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 */
export function byId(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`The page has no ${id}.`);
  return found;
}

export const box = (/** @type {string} */ id) => byId(id, HTMLElement);
export const input = (/** @type {string} */ id) => byId(id, HTMLInputElement);
export const select = (/** @type {string} */ id) => byId(id, HTMLSelectElement);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {object} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** @param {HTMLElement} list @param {string[]} lines */
export function showLines(list, lines) {
  const items = lines.map((line) =>
    element("li", { dir: "auto", className: line.startsWith("Warning") ? "doubt" : "" }, line),
  );
  list.replaceChildren(...items);
}

/** Fill a menu with [value, words] pairs, keeping its choice if that is still there. */
export function offer(/** @type {HTMLSelectElement} */ menu, /** @type {string[][]} */ choices) {
  const was = menu.value;
  menu.replaceChildren(...choices.map(([value, words]) => new Option(words, value)));
  if (choices.some(([value]) => value === was)) menu.value = was;
}

/** Point a link at bytes to download, and let go of those that it had. */
export function attach(
  /** @type {HTMLAnchorElement} */ link,
  /** @type {string} */ name,
  /** @type {Bytes} */ bytes,
) {
  const type = name.endsWith(".pdf") ? "application/pdf" : "application/octet-stream";
  URL.revokeObjectURL(link.href);
  return Object.assign(link, {
    href: URL.createObjectURL(new Blob([bytes], { type })),
    download: name,
  });
}

/** @param {Iterable<File>} chosen @returns {Promise<Files>} */
export async function contents(chosen) {
  const read = async (/** @type {File} */ file) => [
    file.name,
    new Uint8Array(await file.arrayBuffer()),
  ];
  return Object.fromEntries(await Promise.all([...chosen].map(read)));
}

export function download(/** @type {string} */ name, /** @type {Bytes} */ bytes) {
  attach(byId("download", HTMLAnchorElement), name, bytes).click();
}

/** Make a name fit for a file on any system, changing only what some system forbids. */
export function fileName(/** @type {string} */ name) {
  const allowed = name.replace(/(\s*[<>:"/\\|?*\p{Cc}]\s*)+/gu, "-");
  const short = [...allowed]
    .slice(0, 60)
    .join("")
    .replace(/^[-.\s]+|[-.\s]+$/g, "");
  return short.replace(/^(con|prn|aux|nul|com\d|lpt\d)$/i, "class $1") || "class";
}
