// The graph of the reader's winning chances, with the errors marked. Touching it goes to a moment.

import { element } from "../dom.js";

/** @import { Say } from "../screen.js" */
/** @import { Outline } from "./protocol.js" */

/** A tap this near to an error's mark goes to that error, since a finger covers several turns. */
const SNAP_PIXELS = 10;

/**
 * With no review it is a bare track, along which the match can still be scrubbed.
 * @param {HTMLElement} host @param {Outline} outline @param {Say} say
 * @param {(at: number) => void} step
 */
export function createGraph(host, { games, review, bottom }, say, step) {
  const last = Math.max(games.length - 1, 1);
  const chances = (review?.chances ?? []).map((white) => (bottom === "white" ? white : 1 - white));
  const errors = review?.errors ?? [];
  const x = (/** @type {number} */ at) => (100 * at) / last;
  const y = (/** @type {number} */ at) => 100 - 100 * (chances[at] ?? 0.5);

  const svg = shape("svg", chances.length ? "" : "study-bare", {
    role: "slider",
    tabindex: 0,
    "aria-label": chances.length ? say("page.study_graph") : say("page.study_track"),
    "aria-valuemin": 1,
    "aria-valuemax": games.length,
  });
  // The curve is stretched to fit, while the marks are placed by percentages and so stay round.
  const plot = shape("svg", "", { viewBox: "0 0 100 100", preserveAspectRatio: "none" });
  const curve = chances.map((_, at) => `${x(at)},${y(at)}`).join(" ");
  if (curve) plot.append(shape("polygon", "study-area", { points: `0,100 ${curve} 100,100` }));
  const dividers = games.map((game, at) => (at && game !== games[at - 1] ? `M${x(at)} 0v100` : ""));
  plot.append(
    shape("path", "study-rules", { d: `M0 50h100${dividers.join("")}` }),
    shape("polyline", "study-curve", { points: curve }),
  );
  const cursor = shape("line", "study-cursor", { y1: "0%", y2: "100%" });
  const marks = errors.map(({ at, colour, blunder }) =>
    shape("circle", `study-mark study-${colour}${blunder ? " study-blunder" : ""}`, {
      cx: `${x(at)}%`,
      cy: `${y(at)}%`,
      r: blunder ? 4.5 : 3,
    }),
  );
  svg.append(plot, cursor, ...marks);
  const caption = element("p");
  const name = review?.players.find((player) => player.colour === bottom)?.name ?? "";
  host.replaceChildren(caption, svg);

  let current = 0;
  /** @param {PointerEvent} event */
  function point(event) {
    if (event.type === "pointerdown") svg.setPointerCapture(event.pointerId);
    else if (!svg.hasPointerCapture(event.pointerId)) return;
    const { left, width } = svg.getBoundingClientRect();
    const exact = ((event.clientX - left) / width) * last;
    const away = (/** @type {number} */ at) => (Math.abs(at - exact) * width) / last;
    const near = errors.map((error) => error.at).filter((at) => away(at) < SNAP_PIXELS);
    const [snapped] = near.sort((first, second) => away(first) - away(second));
    const at = snapped ?? Math.min(Math.max(Math.round(exact), 0), games.length - 1);
    if (at !== current) step(at);
  }
  svg.addEventListener("pointerdown", point);
  svg.addEventListener("pointermove", point);

  return {
    /** @param {number} at */
    mark(at) {
      current = at;
      for (const end of ["x1", "x2"]) cursor.setAttribute(end, `${x(at)}%`);
      svg.ariaValueNow = `${at + 1}`;
      const percent = Math.round(100 - y(at));
      caption.textContent = chances.length ? say("page.study_chance", { name, percent }) : "";
    },
  };
}

/** @param {string} tag @param {string} name @param {Record<string, string | number>} attributes */
function shape(tag, name, attributes) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [key, value] of Object.entries({ class: name, ...attributes })) {
    made.setAttribute(key, `${value}`);
  }
  return made;
}
