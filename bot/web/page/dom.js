// Makes elements. A string is always set as text, never as markup.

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

/** Returns the nodes of a text from the server. @param {Text} text */
export function runs(text) {
  return text.map((run) =>
    run.style ? element(run.style === "bold" ? "b" : "code", {}, run.text) : run.text,
  );
}
