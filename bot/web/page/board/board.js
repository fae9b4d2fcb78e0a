// The board of screen.js: it holds what is shown, and joins the gestures to the draft.

import { animate, isMotionReduced } from "./animation.js";
import { countsAfter, countsOf, Draft } from "./draft.js";
import { startDrag } from "./drag.js";
import { listen } from "./gestures.js";
import { View } from "./view.js";

/** @import { Colour, Edge, Position, Step } from "../protocol.js" */
/** @import { Board, BoardOptions } from "../screen.js" */

/** @param {HTMLElement} element @param {BoardOptions} options @returns {Board} */
export function createBoard(element, { say, onDraft, onDone, onRoll, onSound }) {
  const view = new View(element, say);
  /** Its dice are in the order in which they lie. @type {Position | undefined} */
  let position;
  /** @type {Draft | null} */
  let draft = null;
  /** The steps that are shown as made from that position. @type {Step[]} */
  let made = [];
  let homeLeft = false;
  let mayRoll = false;
  let playing = new AbortController();

  /** @param {boolean} slide */
  function draw(slide) {
    made = draft?.steps ?? made;
    if (position) view.draw({ position, homeLeft, steps: made, draft, mayRoll }, slide);
  }

  /** Shows a position with no draft, and returns whether its dice are new. @param {Position} next */
  function change(next) {
    playing.abort();
    const isSameRoll = position !== undefined && rollOf(position) === rollOf(next);
    const isThrown = position !== undefined && !isSameRoll && next.dice.length > 0;
    // Dice that were swapped stay so when the same turn is sent again.
    position = position && isSameRoll ? { ...next, dice: position.dice } : next;
    draft = null;
    made = [];
    draw(false);
    if (isThrown) onSound?.("dice");
    if (isThrown && !isMotionReduced()) view.dice.tumble();
    return isThrown;
  }

  function drafted() {
    draw(true);
    if (draft) onDraft?.(draft.steps, draft.isWhole);
  }

  /** @param {Edge[]} route */
  function follow(route) {
    draft?.follow(route);
    drafted();
    onSound?.(route.some((edge) => edge[3]) ? "hit" : "step");
  }

  /** Returns the bottom side's checkers as they stand. @param {Position} shown */
  function ownCounts(shown) {
    return countsAfter(countsOf(shown), shown.bottom, made)[shown.bottom];
  }

  /** @param {Position} shown */
  function tapDice(shown) {
    if (!shown.dice.length) onRoll?.();
    else if (draft?.isWhole) onDone?.();
    else if (draft?.hasChoiceOfDie) {
      position = { ...shown, dice: shown.dice.toReversed() };
      draft.dice.reverse();
      draw(false);
    }
  }

  listen(view.stage, {
    tap(button, byRightDie) {
      if (!position) return;
      if (!button.dataset.point) return tapDice(position);
      const place = view.places.buttons.indexOf(button);
      const route = draft?.tapped(place, ownCounts(position)[place], byRightDie);
      if (route?.length) follow(route);
      else if (route) view.places.refuse(place);
    },
    lift(button) {
      const from = view.places.buttons.indexOf(button);
      const destinations = () => draft?.destinations(from) ?? new Map();
      if (!position || !destinations().size) return null;
      const land = (/** @type {Edge[] | undefined} */ route) =>
        route ? follow(route) : draw(true);
      return startDrag(view, position.bottom, ownCounts(position), from, destinations, land);
    },
  });

  return {
    show(next, isHomeLeft) {
      homeLeft = isHomeLeft;
      change(next);
    },
    async play({ colour, dice = [], steps = [] }) {
      if (!position || !colour) return;
      const mover = position.dice[0]?.colour;
      // The other side's steps were its play. The same side's were a draft, perhaps of this one.
      const before = mover && mover !== colour ? after(position, mover, made) : position;
      const [shown, played] = [made, steps].map((each) => after(before, colour, each).sides);
      if (mover === colour && made.length && JSON.stringify(shown) === JSON.stringify(played)) {
        draft = null;
        return draw(false);
      }
      const start = { ...before, dice: dice.map((value) => ({ value, colour })), arrows: [] };
      const isThrown = change(start);
      playing = new AbortController();
      const showSteps = (/** @type {number} */ count) => {
        made = steps.slice(0, count);
        draw(true);
        if (count) onSound?.(steps[count - 1][3] ? "hit" : "step");
      };
      await animate(steps.length, isThrown, showSteps, playing.signal);
    },
    offer(nodes, steps = []) {
      const dice = position?.dice.map((die) => die.value) ?? [];
      draft = nodes && new Draft(nodes, dice, steps);
      draw(false);
      if (draft && steps.length) onDraft?.(draft.steps, draft.isWhole);
    },
    invite(isInvited) {
      if (mayRoll === isInvited) return;
      mayRoll = isInvited;
      draw(false);
    },
    undo() {
      if (draft?.undo()) drafted();
    },
  };
}

/** Returns what tells one throw from another, whichever way its dice lie. @param {Position} position */
function rollOf(position) {
  const dice = position.dice.map(({ value, colour }) => `${colour}${value}`).sort();
  return JSON.stringify([dice, countsOf(position)]);
}

/** @param {Position} position @param {Colour} colour @param {Step[]} steps @returns {Position} */
function after(position, colour, steps) {
  const { white, black } = countsAfter(countsOf(position), colour, steps);
  const sides = {
    white: { ...position.sides.white, checkers: white },
    black: { ...position.sides.black, checkers: black },
  };
  return { ...position, sides };
}
