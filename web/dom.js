// What both pages do with the document.

/**
 * The element of that id, which must be of that kind.
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} kind
 */
export function element(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no ${id}`);
  return found;
}

/**
 * A new element. Strings become text, never markup.
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {(Node | string)[]} children
 */
export function create(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/**
 * Gives each element that has a `data-word` its text.
 * @param {Record<string, string>} words
 */
export function fillWords(words) {
  for (const place of document.querySelectorAll("[data-word]")) {
    const text = words[place.getAttribute("data-word") ?? ""] ?? "";
    if (place instanceof HTMLImageElement) place.alt = text;
    else place.textContent = text;
  }
}

/**
 * An address at which this page holds some bytes.
 * @param {Uint8Array} bytes
 * @param {string} type
 */
export function addressOf(bytes, type = "application/octet-stream") {
  return URL.createObjectURL(new Blob([bytes.slice()], { type }));
}
