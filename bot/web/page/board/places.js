// The points, the bar and the tray as buttons: their names, their marks and the keyboard's focus.

import { set } from "../dom.js";
import { other } from "./draft.js";
import { centre, cover, part } from "./elements.js";
import { BAR, OFF } from "./geometry.js";

/** @import { Colour } from "../protocol.js" */
/** @import { Say } from "../screen.js" */
/** @import { Counts } from "./draft.js" */
/** @import { Geometry } from "./geometry.js" */

export class Places {
  /** Each button is at the index of its place. @type {HTMLElement[]} */
  buttons = [];
  /** What each name was last made from, so that a step rewrites only a few. @type {string[]} */
  #described = [];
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
    // The title changes with the language, and then every name must.
    const title = this.#say("page.board_name");
    for (const [place, button] of this.buttons.entries()) {
      const canMove = movable.has(place);
      const facing = place === BAR || place === OFF ? place : BAR - place;
      const [own, others] = [counts[bottom][place], counts[other(bottom)][facing]];
      set(button, "tabindex", canMove || (!movable.size && place === BAR) ? "0" : "-1");
      const facts = `${title} ${bottom} ${own} ${others} ${canMove}`;
      if (this.#described[place] === facts) continue;
      this.#described[place] = facts;
      const name =
        bottom === "white" ? this.#name(place, own, others) : this.#name(place, others, own);
      set(button, "aria-label", canMove ? this.#say("page.board_can_move", { name }) : name);
      set(button, "data-movable", canMove ? "" : null);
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

  /** @param {number} place @param {number} white @param {number} black */
  #name(place, white, black) {
    const say = this.#say;
    const held = [
      white && say("page.board_white", { n: white }),
      black && say("page.board_black", { n: black }),
    ];
    const checkers = held.filter(Boolean).join(", ") || say("page.board_empty");
    if (place === BAR) return say("page.board_bar", { checkers });
    if (place === OFF) return say("page.board_off", { checkers });
    return say("page.board_point", { point: place, checkers });
  }
}
