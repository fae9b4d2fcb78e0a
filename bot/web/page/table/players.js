// The two sides' names, pips, scores and clocks.

import { countsAfter, countsOf } from "../board/draft.js";
import { element, write } from "../dom.js";

/** @import { Clock, Colour, Position, Step, Table } from "../protocol.js" */
/** @import { Say } from "../screen.js" */

const TICK_MS = 250;
const SHORT_SECONDS = 20;

export class Players {
  element = element("div", { class: "table-players" });
  #pips = {
    white: element("span", { class: "table-pips" }),
    black: element("span", { class: "table-pips" }),
  };
  #tick = () => {};
  #say;
  #onDeadline;

  /** @param {Say} say @param {AbortSignal} signal @param {() => void} onDeadline For a slow clock. */
  constructor(say, signal, onDeadline) {
    this.#say = say;
    this.#onDeadline = onDeadline;
    const ticking = setInterval(() => this.#tick(), TICK_MS);
    signal.addEventListener("abort", () => clearInterval(ticking));
  }

  /** @param {Table} state @param {number} cameAt When the state came, by `performance.now()`. */
  draw({ position, actor, clock }, cameAt) {
    /** @type {Colour[]} */
    const colours = position.bottom === "white" ? ["black", "white"] : ["white", "black"];
    const faces = colours.map(() => element("span", { class: "table-clock", role: "timer" }));
    const plates = colours.map((colour, at) => {
      const { name, score } = position.sides[colour];
      return element(
        "div",
        { class: "table-player", "aria-current": `${colour === actor}` },
        element("span", { class: `disc disc-${colour} table-disc` }),
        element("bdi", { class: "table-name" }, name),
        element("b", { class: "table-score" }, score),
        this.#pips[colour],
        faces[at],
      );
    });
    this.element.replaceChildren(...plates, element("p", { class: "table-terms" }, position.note));

    let isDue = Boolean(clock?.running && !clock.live && clock.left > 0);
    this.#tick = () => {
      if (!clock) return;
      const left = clock.left - (clock.running ? (performance.now() - cameAt) / 1000 : 0);
      for (const [at, colour] of colours.entries()) {
        const reading = this.#reading(clock, colour, colour === actor ? Math.max(left, 0) : null);
        write(faces[at], reading);
        const isShort = colour === actor && clock.running && left < SHORT_SECONDS;
        faces[at].toggleAttribute("data-short", isShort);
      }
      if (isDue && left < -1) {
        isDue = false;
        this.#onDeadline();
      }
    };
    this.#tick();
  }

  /** @param {Position} position @param {Step[]} steps The bottom side's draft, which is counted. */
  drawPips(position, steps) {
    const counts = countsAfter(countsOf(position), position.bottom, steps);
    for (const colour of /** @type {const} */ (["white", "black"])) {
      const n = counts[colour].reduce((sum, count, point) => sum + count * point, 0);
      write(this.#pips[colour], this.#say("page.pips", { n }));
    }
  }

  /** @param {Clock} clock @param {Colour} colour @param {number | null} left If this side is to act. */
  #reading({ live, running, held, banks }, colour, left) {
    const say = this.#say;
    if (left === null) return live ? minutes(banks[colour]) : "";
    if (held) return say("page.stopped");
    if (!running) return say("page.untimed");
    if (live) {
      const free = Math.ceil(left - banks[colour]);
      return free > 0 ? `${minutes(banks[colour])} +${free}` : minutes(left);
    }
    if (left >= 2 * 86400) return say("page.days_left", { n: Math.round(left / 86400) });
    if (left >= 2 * 3600) return say("page.hours_left", { n: Math.floor(left / 3600) });
    if (left >= 600) return say("page.minutes_left", { n: Math.floor(left / 60) });
    return left > 0 ? minutes(left) : say("page.out_of_time");
  }
}

/** Returns a time such as "2:05". @param {number} seconds */
function minutes(seconds) {
  const whole = Math.ceil(seconds);
  return `${Math.floor(whole / 60)}:${`${whole % 60}`.padStart(2, "0")}`;
}
