// The checkers. Each keeps its element from place to place, so a CSS transition slides it, and a
// further step during the slide only changes where it is going.

import { set } from "../dom.js";
import { isMotionReduced } from "./animation.js";
import { centre, part } from "./elements.js";
import { BAR, mostShown, OFF } from "./geometry.js";

/** @import { Colour } from "../protocol.js" */
/** @import { Counts } from "./draft.js" */
/** @import { Geometry, Spot } from "./geometry.js" */

/** @type {Colour[]} */
const COLOURS = ["white", "black"];
/** A checker that moves passes over the arrows, the marks and the checkers that rest. */
const IN_THE_AIR = 21;

export class Checkers {
  /** @type {Record<Colour, HTMLElement[][]>} */
  #stacks = { white: [], black: [] };
  /** @type {Map<HTMLElement, Spot & {index: number}>} */
  #spots = new Map();
  /** @type {HTMLElement | undefined} */
  #held;
  #layer;

  /** @param {HTMLElement} layer */
  constructor(layer) {
    this.#layer = layer;
    layer.addEventListener("transitionend", ({ target }) => {
      if (target instanceof HTMLElement && target !== this.#held) this.#send(target, false);
    });
  }

  /**
   * Moves as few checkers as will show these counts.
   * @param {Geometry} geometry @param {Counts} counts @param {Colour} bottom
   * @param {Set<number>} movable The places whose top checker is marked.
   * @param {boolean} slide
   */
  arrange(geometry, counts, bottom, movable, slide) {
    for (const colour of COLOURS) {
      const stacks = this.#restack(colour, counts[colour]);
      for (const [place, stack] of stacks.entries()) {
        for (const [index, checker] of stack.entries()) {
          const isTop = index === stack.length - 1;
          const isCounted = isTop && (place === OFF || stack.length > mostShown(place));
          const isMovable = isTop && colour === bottom && movable.has(place);
          set(checker, "data-count", isCounted ? `${stack.length}` : null);
          set(checker, "data-movable", isMovable ? "" : null);
          set(checker, "data-buried", !isTop && index >= mostShown(place) ? "" : null);
          set(checker, "data-off", place === OFF ? (colour === bottom ? "bottom" : "top") : null);
          this.#put(checker, geometry.slot(colour === bottom, place, index), index, slide);
        }
      }
    }
  }

  /** Makes the top checker of a place follow a pointer. @param {Colour} colour @param {number} place @param {Spot} spot */
  carry(colour, place, spot) {
    const stack = this.#stacks[colour][place];
    this.#held ??= stack.at(-1);
    if (!this.#held) return;
    const left = stack.length - 1;
    if (left > mostShown(place)) set(stack[left - 1], "data-count", `${left}`);
    set(this.#held, "data-sliding", null);
    set(this.#held, "data-held", "");
    this.#held.style.zIndex = `${2 * IN_THE_AIR}`;
    centre(this.#held, spot);
  }

  /** Puts the carried checker where it now belongs. @param {boolean} slide */
  release(slide) {
    if (!this.#held) return;
    set(this.#held, "data-held", null);
    this.#send(this.#held, slide);
    this.#held = undefined;
  }

  /** @param {Colour} colour @param {number[]} counts */
  #restack(colour, counts) {
    const stacks = this.#stacks[colour];
    /** @type {HTMLElement[]} */
    const spare = [];
    for (let place = OFF; place <= BAR; place++) {
      stacks[place] ??= [];
      spare.push(...stacks[place].splice(counts[place]));
    }
    for (const [place, stack] of stacks.entries()) {
      while (stack.length < counts[place]) {
        stack.push(spare.shift() ?? part(this.#layer, `checker board-${colour}`));
      }
    }
    for (const checker of spare) checker.remove();
    return stacks;
  }

  /** @param {HTMLElement} checker @param {Spot} spot @param {number} index @param {boolean} slide */
  #put(checker, spot, index, slide) {
    const was = this.#spots.get(checker);
    if (was?.x === spot.x && was.y === spot.y && was.index === index) return;
    this.#spots.set(checker, { ...spot, index });
    if (checker !== this.#held) this.#send(checker, slide);
  }

  /** @param {HTMLElement} checker @param {boolean} maySlide */
  #send(checker, maySlide) {
    const slide = maySlide && !isMotionReduced();
    const spot = this.#spots.get(checker);
    if (!spot) return;
    set(checker, "data-sliding", slide ? "" : null);
    checker.style.zIndex = `${spot.index + (slide ? IN_THE_AIR : 1)}`;
    centre(checker, spot);
  }
}
