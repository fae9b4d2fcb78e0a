// Carries a checker under a pointer, with its destinations marked, until it is dropped.

/** @import { Colour, Edge } from "../protocol.js" */
/** @import { Drag } from "./gestures.js" */
/** @import { View } from "./view.js" */

/**
 * @param {View} view
 * @param {Colour} colour
 * @param {number[]} counts That side's checkers.
 * @param {number} from
 * @param {() => Map<number, Edge[]>} destinations It is asked again at the drop, since the table
 *   may have moved on meanwhile.
 * @param {(route?: Edge[]) => void} land It is given no route if the checker goes back.
 * @returns {Drag}
 */
export function startDrag(view, colour, counts, from, destinations, land) {
  view.places.mark(view.geometry, counts, [...destinations().keys()]);
  let hasLeft = false;

  /** @param {Edge[]} [route] */
  function end(route) {
    land(route);
    view.places.mark(view.geometry, counts, []);
    view.places.hover(null);
    view.checkers.release(!route);
  }

  return {
    move(event) {
      const spot = view.spotOf(event);
      const over = view.geometry.placeAt(spot);
      // Someone who carries a checker away and back again has changed their mind.
      hasLeft ||= over !== from;
      view.places.hover(over);
      view.checkers.carry(colour, from, spot);
    },
    drop(event) {
      const route = destinations().get(view.geometry.placeAt(view.spotOf(event)) ?? from);
      end(route);
      return hasLeft || route !== undefined;
    },
    cancel: () => end(),
  };
}
