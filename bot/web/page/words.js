// The page's language and theme. The browser remembers them, for screens that are told neither.

/** @import { Say } from "./screen.js" */

/** Each message's plural forms, by its key. @type {Record<string, string[]>} */
let messages = {};
let loaded = "";

/** @type {Say} */
export function say(key, facts = {}) {
  const form = messages[key]?.at(facts.n === 1 ? 0 : -1) ?? key;
  return form.replace(/{(\w+)}/g, (_, name) => `${facts[name]}`);
}

/**
 * Takes on a language and a theme. If the words cannot be fetched, the old ones stay.
 * @param {{language: string, theme: string}} look
 */
export async function adopt({ language, theme }) {
  document.documentElement.dataset.theme = theme;
  if (language !== loaded) {
    const answer = await fetch(`words/${language}.json`).catch(() => null);
    const fetched = await answer?.json().catch(() => null);
    if (!fetched) return;
    messages = fetched;
    document.documentElement.lang = loaded = language;
    document.dispatchEvent(new Event("words"));
  }
  localStorage.setItem("look", JSON.stringify({ language, theme }));
}

/** Takes on the look of the last visit, or else the browser's language if we speak it. */
export async function adoptRemembered() {
  const look = { language: navigator.language.split("-")[0], theme: "club" };
  Object.assign(look, JSON.parse(localStorage.getItem("look") ?? "{}"));
  await adopt(look);
  if (!loaded) await adopt({ ...look, language: "en" });
}
