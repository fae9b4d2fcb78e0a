// The ways to step through a match: buttons, their keys, and a swipe across the board.

import { button } from "./panels.js";

/** @import { Say } from "../screen.js" */
/** @import { Outline } from "./protocol.js" */

const SWIPE_PIXELS = 40;

/**
 * Fills `bar` with the buttons. The keys and the swipe work until `signal` aborts.
 * @param {HTMLElement} bar @param {HTMLElement} board @param {Outline} outline @param {Say} say
 * @param {(at: number) => void} step @param {AbortSignal} signal
 */
export function createStepper(bar, board, { games, review }, say, step, signal) {
  const all = games.map((_, at) => at);
  const starts = all.filter((at) => games[at] !== games[at - 1] || at === games.length - 1);
  const errors = review?.errors.map((error) => error.at) ?? [];
  const error = say("page.study_error");
  let current = 0;

  /**
   * Returns a button that goes to the nearest of `places` in one direction.
   * @param {string} face @param {string} name @param {string} key @param {number[]} places
   * @param {boolean} isOnward
   */
  function way(face, name, key, places, isOnward) {
    const target = () =>
      isOnward ? places.find((at) => at > current) : places.findLast((at) => at < current);
    const take = () => {
      const at = target();
      if (at !== undefined) step(at);
    };
    const control = button(face, take);
    control.ariaLabel = control.title = name;
    control.ariaKeyShortcuts = key;
    control.hidden = !places.length;
    return { control, key, target, take };
  }

  const back = way("‹", say("page.study_back"), "ArrowLeft", all, false);
  const on = way("›", say("page.study_on"), "ArrowRight", all, true);
  const ways = [
    way("«", say("page.study_game_back"), "Home", starts, false),
    way(`‹ ${error}`, say("page.study_error_back"), "ArrowUp", errors, false),
    back,
    on,
    way(`${error} ›`, say("page.study_error_on"), "ArrowDown", errors, true),
    way("»", say("page.study_game_on"), "End", starts, true),
  ];
  for (const { control } of [back, on]) control.classList.add("study-step");
  bar.replaceChildren(...ways.map((each) => each.control));

  /** @param {KeyboardEvent} event */
  function press(event) {
    const found = ways.find((each) => each.key === event.key && !each.control.hidden);
    if (!found || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    found.take();
  }
  document.addEventListener("keydown", press, { signal });

  /** @type {PointerEvent | null} */
  let down = null;
  /** @param {PointerEvent} event */
  function swipe(event) {
    if (event.type === "pointerup" && down) {
      const [across, along] = [event.clientX - down.clientX, event.clientY - down.clientY];
      if (Math.abs(across) > Math.max(SWIPE_PIXELS, Math.abs(along)))
        (across < 0 ? on : back).take();
    }
    // A second finger is a pinch.
    down = event.type === "pointerdown" && event.isPrimary ? event : null;
  }
  board.addEventListener("pointerdown", swipe, { signal });
  board.addEventListener("pointerup", swipe, { signal });

  return {
    /** A button at its end is not `disabled`, since it would lose the focus. @param {number} at */
    mark(at) {
      current = at;
      for (const { control, target } of ways) control.ariaDisabled = `${target() === undefined}`;
    },
  };
}
