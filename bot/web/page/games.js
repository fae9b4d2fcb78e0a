// The list of games: those that wait for this person, their others, and those to watch.

import { element, runs } from "./dom.js";

/** @import { Game } from "./protocol.js" */
/** @import { Screen } from "./screen.js" */

const REFRESH_MS = 10_000;

/** @type {Screen} */
export function open(root, { say, ask, adopt, signal }) {
  const sheet = element("div", { class: "sheet games" });
  root.append(sheet);
  let shown = "";

  /** @param {Game[]} games */
  function draw(games) {
    const headings = {
      waiting: say("page.games_waiting"),
      own: say("page.games_own"),
      others: say("page.games_others"),
    };
    const sections = Object.entries(headings).flatMap(([group, heading]) => {
      const links = games
        .filter((game) => game.group === group)
        .map(({ id, title }) =>
          element("a", { href: `#table=${id}`, "data-group": group }, ...runs(title)),
        );
      return links.length ? [element("h2", {}, heading), ...links] : [];
    });
    sheet.replaceChildren(
      element("h1", {}, say("page.games")),
      ...(games.length ? sections : [element("p", {}, say("page.no_games"))]),
    );
  }

  async function refresh() {
    if (signal.aborted) return;
    if (!document.hidden || !shown) {
      const answer = await ask({ type: "games" });
      if (answer.type === "done" && answer.look) await adopt(answer.look);
      const latest = JSON.stringify({ ...answer, id: 0 });
      // Drawing the same list again would take the keyboard's focus off it.
      if (answer.type === "refused") sheet.replaceChildren(...runs(answer.card.text));
      else if (latest !== shown) draw(answer.games ?? []);
      shown = latest;
    }
    setTimeout(refresh, REFRESH_MS);
  }

  refresh();
}
