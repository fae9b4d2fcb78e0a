// The points, the bar and the tray as buttons: their names, their marks and the keyboard's focus.

import { other } from "./draft.js";
import { centre, cover, part, set } from "./elements.js";
import { BAR, OFF } from "./geometry.js";

/** @import { Colour } from "../protocol.js" */
/** @import { Say } from "../screen.js" */
/** @import { Counts } from "./draft.js" */
/** @import { Geometry } from "./geometry.js" */

export class Places {
  /** Each button is at the index of its place. @type {HTMLElement[]} */
  buttons = [];
  #say;
  #marks;

  /** @param {HTMLElement} stage @param {Say} say */
  constructor(stage, say) {
    this.#say = say;
    // The tab order is the way that the checkers go.
    for (let place = BAR; place >= OFF; place--) {
      const button = part(stage, "place");
      button.setAttribute("role", "button");
      button.dataset.point = place === BAR ? "bar" : place === OFF ? "off" : `${place}`;
      this.buttons[place] = button;
    }
    this.#marks = part(stage, "layer");
  }

  /** @param {Geometry} geometry */
  layOut(geometry) {
    for (const [place, button] of this.buttons.entries()) cover(button, geometry.area(place));
  }

  /**
   * Names each place by what is on it. Tab stops only where a checker can move, or else once.
   * @param {Counts} counts @param {Colour} bottom @param {Set<number>} movable
   */
  describe(counts, bottom, movable) {
    for (const [place, button] of this.buttons.entries()) {
      const name = this.#name(counts, bottom, place);
      const canMove = movable.has(place);
      set(button, "aria-label", canMove ? this.#say("page.board_can_move", { name }) : name);
      set(button, "data-movable", canMove ? "" : null);
      set(button, "tabindex", canMove || (!movable.size && place === BAR) ? "0" : "-1");
    }
  }

  /**
   * Marks where a carried checker can land.
   * @param {Geometry} geometry @param {number[]} counts The bottom side's.
   * @param {number[]} destinations
   */
  mark(geometry, counts, destinations) {
    this.#marks.replaceChildren();
    for (const [place, button] of this.buttons.entries()) {
      set(button, "data-destination", destinations.includes(place) ? "" : null);
    }
    for (const place of destinations) {
      centre(
        part(this.#marks, "mark"),
        geometry.slot(true, place, place === OFF ? 7 : counts[place]),
      );
    }
  }

  /** Shows which place a carried checker is over. @param {number | null} over */
  hover(over) {
    for (const [place, button] of this.buttons.entries()) {
      set(button, "data-over", place === over ? "" : null);
    }
  }

  /** Shows that a tap was felt, though it could do nothing. @param {number} place */
  refuse(place) {
    this.buttons[place].animate({ backgroundColor: ["#0005", "#0000"] }, 300);
  }

  /** @param {Counts} counts @param {Colour} bottom @param {number} place */
  #name(counts, bottom, place) {
    const say = this.#say;
    const isPoint = place !== BAR && place !== OFF;
    const held = {
      [bottom]: counts[bottom][place],
      [other(bottom)]: counts[other(bottom)][isPoint ? BAR - place : place],
    };
    const checkers =
      [
        held.white && say("page.board_white", { n: held.white }),
        held.black && say("page.board_black", { n: held.black }),
      ]
        .filter(Boolean)
        .join(", ") || say("page.board_empty");
    if (isPoint) return say("page.board_point", { point: place, checkers });
    return place === BAR
      ? say("page.board_bar", { checkers })
      : say("page.board_off", { checkers });
  }
}
