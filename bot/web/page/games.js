// The list of games: those that wait for this person, their others, and those to watch.

import { element, runs } from "./dom.js";

/** @import { Game } from "./protocol.js" */
/** @import { Screen } from "./screen.js" */

const REFRESH_MS = 10_000;

/** @type {Screen} */
export function open(root, { say, ask, signal }) {
  const headings = {
    waiting: say("page.games_waiting"),
    own: say("page.games_own"),
    others: say("page.games_others"),
  };
  const list = element("div", { class: "games" });
  root.append(element("div", { class: "sheet" }, element("h1", {}, say("page.games")), list));
  let shown = "";

  /** @param {Game[]} games */
  function draw(games) {
    const sections = Object.entries(headings).flatMap(([group, heading]) => {
      const links = games
        .filter((game) => game.group === group)
        .map(({ id, title }) =>
          element("a", { href: `#table=${id}`, "data-group": group }, ...runs(title)),
        );
      return links.length ? [element("h2", {}, heading), ...links] : [];
    });
    list.replaceChildren(...(games.length ? sections : [element("p", {}, say("page.no_games"))]));
  }

  async function refresh() {
    if (signal.aborted) return;
    if (!document.hidden || !shown) {
      const answer = await ask({ type: "games" });
      const latest = JSON.stringify({ ...answer, id: 0 });
      // Drawing the same list again would take the keyboard's focus off it.
      if (answer.type === "refused") list.replaceChildren(...runs(answer.card.text));
      else if (latest !== shown) draw(answer.games ?? []);
      shown = latest;
    }
    setTimeout(refresh, REFRESH_MS);
  }

  refresh();
}
