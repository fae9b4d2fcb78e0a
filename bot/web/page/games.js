// The list of games: this person's own, the challenges that they may accept, and games to watch.

import { element, runs } from "./dom.js";

/** @import { Challenge, Game } from "./protocol.js" */
/** @import { Screen } from "./screen.js" */

const REFRESH_MS = 10_000;

/** @type {Screen} */
export function open(root, { say, ask, adopt, go, signal }) {
  const sheet = element("div", { class: "sheet games" });
  root.append(sheet);
  let shown = "";

  /** @param {Game[]} games @param {Challenge[]} challenges */
  function draw(games, challenges) {
    /** @param {Game["group"]} group */
    const links = (group) =>
      games
        .filter((game) => game.group === group)
        .map(({ id, title }) =>
          element("a", { href: `#table=${id}`, "data-group": group }, ...runs(title)),
        );
    const accepted = challenges.filter((each) => each.awaitsReady);
    const unanswered = challenges.filter((each) => !each.awaitsReady);
    /** @type {[string, HTMLElement[]][]} */
    const groups = [
      [say("page.games_waiting"), [...accepted.map(offer), ...links("waiting")]],
      [say("page.games_own"), links("own")],
      [say("page.games_challenges"), unanswered.map(offer)],
      [say("page.games_others"), links("others")],
    ];
    const sections = groups.flatMap(([heading, rows]) =>
      rows.length ? [element("h2", {}, heading), ...rows] : [],
    );
    sheet.replaceChildren(
      element("h1", {}, say("page.games")),
      ...(sections.length ? sections : [element("p", {}, say("page.no_games"))]),
    );
  }

  /** @param {Challenge} challenge */
  function offer({ id, title, awaitsReady }) {
    const words = element("p", { id: `challenge-${id}` }, ...runs(title));
    const attributes = { class: "button", "data-tone": "go", "aria-describedby": words.id };
    const button = element(
      "button",
      attributes,
      awaitsReady ? say("page.ready") : say("page.accept"),
    );
    button.onclick = async () => {
      button.disabled = true;
      const answer = await ask({ type: "accept", challenge: id });
      if (answer.type === "done" && answer.go) return go(answer.go);
      button.disabled = false;
      await load();
    };
    return element("div", { class: "games-challenge" }, words, button);
  }

  async function load() {
    const answer = await ask({ type: "games" });
    if (answer.type === "done" && answer.look) await adopt(answer.look);
    const latest = JSON.stringify({ ...answer, id: 0 });
    // Drawing the same list again would take the keyboard's focus off it.
    if (answer.type === "refused") sheet.replaceChildren(...runs(answer.card.text));
    else if (latest !== shown) draw(answer.games ?? [], answer.challenges ?? []);
    shown = latest;
  }

  async function refresh() {
    if (signal.aborted) return;
    if (!document.hidden || !shown) await load();
    setTimeout(refresh, REFRESH_MS);
  }

  refresh();
}
