// The dice, which are also a button, and the hint that says what a tap on them does.

import { set, write } from "../dom.js";
import { cover, part } from "./elements.js";

/** @import { Position, Step } from "../protocol.js" */
/** @import { Say } from "../screen.js" */
/** @import { Draft } from "./draft.js" */
/** @import { Geometry } from "./geometry.js" */

export class Dice {
  /** @type {{geometry: Geometry, isHome: boolean} | undefined} */
  #laidOut;
  #say;
  #hint;
  #hintWords;
  #faces;

  /** @param {HTMLElement} stage @param {Say} say */
  constructor(stage, say) {
    this.#say = say;
    this.button = part(stage, "dice");
    this.button.setAttribute("role", "button");
    this.#faces = [0, 1, 2, 3].map(() => part(this.button, "die"));
    this.#hint = part(stage, "hint");
    this.#hint.setAttribute("aria-hidden", "true");
    this.#hintWords = part(this.#hint, "words");
  }

  /**
   * @param {Geometry} geometry
   * @param {Position} position Its dice are drawn from left to right.
   * @param {Step[]} steps Their dice are dimmed.
   * @param {Draft | null} draft
   * @param {boolean} mayRoll
   */
  draw(geometry, { dice, bottom }, steps, draft, mayRoll) {
    const spent = steps.map((step) => step[2]);
    /** @type {number[]} */
    const left = [];
    let next = draft?.edges[0]?.[2];
    for (const [index, face] of this.#faces.entries()) {
      const die = dice.at(index);
      let state = null;
      if (die && spent.includes(die.value)) {
        spent.splice(spent.indexOf(die.value), 1);
        state = "used";
      } else if (die) {
        left.push(die.value);
        if (draft?.isWhole) state = "used";
        if (die.value === next) [state, next] = ["next", undefined];
      }
      set(face, "class", `board-die board-${die?.colour ?? bottom}`);
      set(face, "data-value", die ? `${die.value}` : null);
      set(face, "data-state", state);
    }

    const does = draft?.isWhole
      ? "finish"
      : draft?.hasChoiceOfDie
        ? "swap"
        : mayRoll && !dice.length
          ? "throw"
          : null;
    const { hint, name } = this.#words(does, left.join(", "));
    set(this.button, "data-does", does);
    set(this.button, "aria-label", name);
    set(this.button, "tabindex", does || dice.length ? "0" : "-1");
    set(this.#hint, "data-does", does);
    write(this.#hintWords, hint);

    // Each side throws into the half on its own right.
    const isHome = (dice[0]?.colour ?? bottom) === bottom;
    if (this.#laidOut?.geometry === geometry && this.#laidOut.isHome === isHome) return;
    this.#laidOut = { geometry, isHome };
    cover(this.button, geometry.gap(isHome));
    cover(this.#hint, geometry.gap(!isHome));
  }

  /** Shows that the dice were just thrown. */
  tumble() {
    for (const face of this.#faces) {
      face.animate(
        { rotate: ["-100deg", "0deg"], scale: [0.5, 1] },
        { duration: 220, easing: "ease-out" },
      );
    }
  }

  /** @param {string | null} does @param {string} dice Those that are not yet played. */
  #words(does, dice) {
    const say = this.#say;
    switch (does) {
      case "finish":
        return { hint: say("page.board_hint_finish"), name: say("page.board_dice_finish") };
      case "swap":
        return { hint: say("page.board_hint_swap"), name: say("page.board_dice_swap", { dice }) };
      case "throw":
        return { hint: say("page.board_hint_throw"), name: say("page.board_dice_throw") };
      default:
        return {
          hint: "",
          name: dice ? say("page.board_dice", { dice }) : say("page.board_no_dice"),
        };
    }
  }
}
