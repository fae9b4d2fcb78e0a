// A club's page. It asks for the view that its fragment names, and asks again while it is in sight.

import { element, runs } from "../dom.js";

/** @import { Text } from "../protocol.js" */

/** @typedef {{place: string, text: Text}} Link */

/**
 * @typedef {object} Section
 * @property {Text} heading
 * @property {Text} text Where there is a picture, this says the same.
 * @property {string | null} picture Its hash, which changes when it does.
 * @property {string} alt
 * @property {Link[]} links
 * @property {Link[]} turning The previous and the next page.
 */

/**
 * @typedef {object} View
 * @property {string} language
 * @property {string} name
 * @property {string} kind It is empty on the front page.
 * @property {Record<"back" | "asText" | "off" | "behind", string>} words
 * @property {Section[]} sections
 */

const MATCH_MILLISECONDS = 2000;
const OTHER_MILLISECONDS = 5000;

const name = element("h1");
const back = element("a", { href: "#", class: "bar-games", hidden: "" });
const warning = element("p", { class: "warning", role: "status" });
const sections = element("div", { class: "club-sections games" });
const main = element("main", {}, element("div", { class: "club" }, back, name, warning, sections));
document.body.append(main);

/** @type {View | undefined} */
let shown;
let asking = new AbortController();
let timer = 0;

/** @param {Link[]} links @param {Record<string, string>} attributes */
function anchors(links, attributes = {}) {
  return links.map(({ place, text }) =>
    element("a", { href: `#${place}`, ...attributes }, ...runs(text)),
  );
}

/** Its picture is loaded first, so that nothing flickers. @param {View} view @param {number} at */
async function build({ sections, words }, at) {
  const { heading, text, picture, alt, links, turning } = sections[at];
  const made = element("section");
  if (heading.length) made.append(element("h2", {}, ...runs(heading)));
  const told = element("p", {}, ...runs(text));
  if (picture) {
    const src = `${address(`picture/${at}`)}&v=${picture}`;
    const image = element("img", { src, alt });
    await image.decode();
    made.append(image, element("details", {}, element("summary", {}, words.asText), told));
  } else if (text.length) made.append(told);
  made.append(...anchors(links));
  if (turning.length) made.append(element("nav", {}, ...anchors(turning)));
  return made;
}

/** Replaces only what has changed, so that a reader keeps their place. @param {View} view @param {AbortSignal} signal */
async function show(view, signal) {
  const isSame = (/** @type {number} */ at) =>
    JSON.stringify(view.sections[at]) === JSON.stringify(shown?.sections[at]);
  const built = await Promise.all(view.sections.map((_, at) => !isSame(at) && build(view, at)));
  signal.throwIfAborted();
  for (const [at, made] of built.entries()) {
    if (!made) continue;
    const old = sections.children[at];
    if (old?.querySelector("details")?.open) made.querySelector("details")?.toggleAttribute("open");
    if (old) old.replaceWith(made);
    else sections.append(made);
  }
  while (sections.children.length > built.length) sections.lastChild?.remove();
  document.documentElement.lang = view.language;
  document.title = name.textContent = view.name;
  back.textContent = view.words.back;
  back.hidden = !view.kind;
  sections.dataset.kind = view.kind;
  warning.textContent = "";
  shown = view;
}

/** @param {string} what */
function address(what) {
  return `${location.pathname}/${what}?at=${encodeURIComponent(location.hash.slice(1))}`;
}

async function refresh() {
  clearTimeout(timer);
  asking.abort();
  if (document.hidden) return;
  asking = new AbortController();
  const { signal } = asking;
  try {
    const answer = await fetch(address("view"), { signal });
    if (answer.status === 404) {
      sections.replaceChildren();
      warning.textContent = shown?.words.off ?? (await answer.text());
      if (shown) shown.sections = [];
      return;
    }
    await show(await answer.json(), signal);
  } catch {
    if (signal.aborted) return;
    warning.textContent = shown?.words.behind ?? "…";
  }
  timer = setTimeout(refresh, shown?.kind === "match" ? MATCH_MILLISECONDS : OTHER_MILLISECONDS);
}

addEventListener("hashchange", () => refresh().then(() => main.scrollTo(0, 0)));
document.addEventListener("visibilitychange", refresh);
refresh();
