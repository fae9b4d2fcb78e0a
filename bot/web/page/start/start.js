// The start screen of a page with no Discord: a new game, the saved ones, and how the page looks.

/** @import { Screen } from "../screen.js" */
/** @import { Choice, Listed, Start } from "./protocol.js" */

import { createBoard } from "../board/board.js";
import { element, runs } from "../dom.js";
import { newGameForm, radios } from "./form.js";

const PORTAL = "https://discord.com/developers/applications";

/** @type {Screen} */
export function open(root, context, route) {
  const { say } = context;
  /** @type {Choice | undefined} It outlasts a change of language, which draws everything again. */
  let choice;
  const trouble = element("p", { class: "start-trouble", role: "alert" });

  /** @param {{language?: string, theme?: string}} look */
  async function load(look) {
    const answer = await context.ask({ type: "start", ...look });
    if (context.signal.aborted) return;
    if (answer.type === "refused") {
      trouble.replaceChildren(...runs(answer.card.text));
      if (!trouble.isConnected) root.replaceChildren(trouble);
    } else if (answer.start) {
      await context.adopt(answer.start);
      if (!context.signal.aborted) draw(answer.start);
    }
  }

  /** @param {Choice} chosen */
  async function begin(chosen) {
    const answer = await context.ask({ type: "begin", ...chosen });
    if (answer.type === "refused") trouble.replaceChildren(...runs(answer.card.text));
    else if (answer.go && !context.signal.aborted) context.go(answer.go);
  }

  /** @param {Start} start */
  function draw(start) {
    choice ??= firstChoice(start, route);
    const chosen = choice;
    const form = newGameForm(say, start, chosen, begin);
    const focused = root.querySelector("input:focus")?.getAttribute("name");
    const picture = element("div", { class: "start-board", inert: "" });
    root.replaceChildren(
      element(
        "div",
        { class: "start" },
        element(
          "div",
          { class: "start-heading" },
          element("h1", {}, say("page.start_title")),
          element("p", {}, say("page.start_welcome")),
        ),
        picture,
        element(
          "div",
          { class: "start-play" },
          ...games(say("page.start_saved"), start.saved, {
            table: say("page.start_continue"),
          }),
          form,
          trouble,
        ),
        element(
          "div",
          { class: "start-rest" },
          element(
            "div",
            { class: "start-look" },
            radios("theme", say("page.start_theme"), swatches(start), start.theme, (theme) =>
              load({ theme }),
            ),
            radios(
              "language",
              say("page.start_language"),
              names(start),
              start.language,
              (language) => load({ language }),
            ),
          ),
          ...games(say("page.start_finished"), start.finished, {
            ...(start.outage ? {} : { review: say("page.start_review") }),
            replay: say("page.start_replay"),
          }),
          element(
            "p",
            { class: "start-discord" },
            `${say("page.start_discord")} `,
            element("a", { href: PORTAL, target: "_blank" }, say("page.start_portal")),
          ),
        ),
      ),
    );
    const board = createBoard(picture, { say });
    const showOpening = () => board.show(start.openings[chosen.variant], false);
    form.addEventListener("change", showOpening);
    showOpening();
    const again = root.querySelector(`input[name="${focused}"]:checked`);
    if (again instanceof HTMLElement) again.focus();
  }

  load({});
}

/**
 * Returns the latest game's terms, or those that the command line put in the link.
 * @param {Start} start
 * @param {URLSearchParams} route
 * @returns {Choice}
 */
function firstChoice(start, route) {
  const computer = start.outage ? null : start.choice.computer;
  if (!route.has("length")) return { ...start.choice, computer };
  const variant = route.get("variant") ?? "";
  return {
    computer,
    length: Number(route.get("length")) || 0,
    cube: route.get("cube") === "1",
    variant: Object.hasOwn(start.variants, variant) ? variant : "backgammon",
    session: route.get("session"),
    position: route.get("position"),
  };
}

/** @param {Start} start */
function swatches(start) {
  return Object.entries(start.themes).map(([value, name]) => ({
    value,
    content: [element("span", { class: "start-swatch", "data-theme": value }), name],
  }));
}

/** @param {Start} start */
function names(start) {
  return Object.entries(start.languages).map(([value, name]) => ({
    value,
    content: [element("span", { lang: value }, name)],
  }));
}

/**
 * Returns a list of games under a heading, or nothing if there are none.
 * @param {string} heading
 * @param {Listed[]} listed
 * @param {Record<string, string>} links Each game's links: their labels, by route.
 */
function games(heading, listed, links) {
  const items = listed.map((game) =>
    element(
      "li",
      {},
      element("span", {}, element("b", {}, game.title), element("small", {}, ...runs(game.note))),
      ...Object.entries(links).map(([route, label]) =>
        element("a", { href: `#${route}=${game.id}` }, label),
      ),
    ),
  );
  const parts = [element("h2", {}, heading), element("ul", {}, ...items)];
  return items.length ? [element("section", { class: "start-games" }, ...parts)] : [];
}
