// Draws the board's layers, and lays them out again when the element changes its size.

import { set } from "../dom.js";
import { Checkers } from "./checkers.js";
import { Dice } from "./dice.js";
import { countsAfter, countsOf } from "./draft.js";
import { part } from "./elements.js";
import { drawFelt } from "./felt.js";
import { Geometry } from "./geometry.js";
import { drawOverlay } from "./overlay.js";
import { Places } from "./places.js";

/** @import { Position, Step } from "../protocol.js" */
/** @import { Say } from "../screen.js" */
/** @import { Draft } from "./draft.js" */

/**
 * @typedef {object} Scene
 * @property {Position} position
 * @property {boolean} homeLeft
 * @property {Step[]} steps The side whose dice are shown has made these from that position.
 * @property {Draft | null} draft
 * @property {boolean} mayRoll
 */

export class View {
  /** @type {Scene | undefined} */
  #scene;
  #element;
  #say;
  #felt;
  #overlay;

  /** @param {HTMLElement} element @param {Say} say */
  constructor(element, say) {
    this.#element = element;
    this.#say = say;
    element.classList.add("board-host");
    this.stage = part(element, "stage");
    this.stage.setAttribute("role", "group");
    this.stage.hidden = true;
    this.#felt = part(this.stage, "layer");
    this.places = new Places(this.stage, say);
    this.dice = new Dice(this.stage, say);
    const checkers = part(this.stage, "layer");
    this.checkers = new Checkers(checkers);
    this.#overlay = part(this.stage, "layer board-overlay");
    for (const layer of [this.#felt, checkers]) layer.setAttribute("aria-hidden", "true");
    this.geometry = new Geometry(0, 0, false);
    new ResizeObserver(() => {
      const scene = this.#scene;
      this.#scene = undefined;
      if (scene) this.draw(scene, false);
    }).observe(element);
  }

  /** @param {Scene} scene @param {boolean} slide Whether checkers slide to their new places. */
  draw(scene, slide) {
    const { position, steps, draft } = scene;
    const before = this.#scene;
    this.#scene = scene;
    const isLaidOut = before?.homeLeft === scene.homeLeft;
    if (!isLaidOut) this.#layOut(scene.homeLeft);
    if (!isLaidOut || before.position !== position) {
      set(this.stage, "aria-label", this.#say("page.board_name"));
      drawOverlay(this.#overlay, this.geometry, position, this.#say);
    }
    set(this.#overlay, "data-moved", steps.length ? "" : null);
    const mover = position.dice[0]?.colour ?? position.bottom;
    const counts = countsAfter(countsOf(position), mover, steps);
    const movable = new Set(draft?.edges.map(([from]) => from));
    this.checkers.arrange(this.geometry, counts, position.bottom, movable, slide);
    this.places.describe(counts, position.bottom, movable);
    this.dice.draw(this.geometry, position, steps, draft, scene.mayRoll);
  }

  /** Returns where a pointer is on the board. @param {PointerEvent} event */
  spotOf({ clientX, clientY }) {
    const { left, top } = this.stage.getBoundingClientRect();
    return { x: (clientX - left) / this.geometry.scale, y: (clientY - top) / this.geometry.scale };
  }

  /** @param {boolean} homeLeft */
  #layOut(homeLeft) {
    const geometry = new Geometry(this.#element.clientWidth, this.#element.clientHeight, homeLeft);
    this.geometry = geometry;
    this.stage.hidden = false;
    this.stage.style.fontSize = `${geometry.scale}px`;
    this.stage.style.width = `${geometry.whole.width}em`;
    this.stage.style.height = `${geometry.whole.height}em`;
    set(this.stage, "data-turned", geometry.turned ? (homeLeft ? "left" : "right") : null);
    drawFelt(this.#felt, geometry);
    this.places.layOut(geometry);
  }
}
