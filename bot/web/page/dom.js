// Makes and changes elements. A string is always set as text, never as markup.

/** @import { Text } from "./protocol.js" */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/**
 * Sets an attribute, or removes it for null. One that is already so is left alone, so that a step
 * restyles only what it changed.
 * @param {Element} element @param {string} name @param {string | null} value
 */
export function set(element, name, value) {
  if (element.getAttribute(name) === value) return;
  if (value === null) element.removeAttribute(name);
  else element.setAttribute(name, value);
}

/**
 * Sets an element's text. Writing the same again would have the page laid out afresh.
 * @param {Element} element @param {string} text
 */
export function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** Returns the nodes of a text from the server. @param {Text} text */
export function runs(text) {
  return text.flatMap(({ text, style }) => {
    if (style === "time") return [localTime(Number(text))];
    return style ? [element(style === "bold" ? "b" : "code", {}, text)] : withDiscs(text);
  });
}

/** Writes a time in the page's language and the browser's zone. @param {number} seconds */
function localTime(seconds) {
  const language = document.documentElement.lang || undefined;
  const format = new Intl.DateTimeFormat(language, { dateStyle: "medium", timeStyle: "short" });
  return format.format(seconds * 1000);
}

/**
 * Has the signs for the two sides drawn as checkers, since without a font for emoji a dark page
 * shows them the wrong way round.
 * @param {string} text
 */
export function withDiscs(text) {
  return text
    .split(/([⚪⚫])/)
    .map((part, at) =>
      at % 2 ? element("span", { class: part === "⚪" ? "disc" : "disc disc-black" }, part) : part,
    );
}
