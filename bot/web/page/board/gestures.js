// Turns a finger, a mouse and a keyboard into taps and drags on the board's buttons.

/** A press that moves this many pixels is a drag. */
const DRAG_PIXELS = 5;
/** A click this soon after a release, in milliseconds, is the browser's echo of it. */
const ECHO = 600;

/** @type {Record<string, [number, number] | undefined>} */
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * @typedef {object} Drag
 * @property {(event: PointerEvent) => void} move
 * @property {(event: PointerEvent) => boolean} drop Returns false if it never left its place.
 * @property {() => void} cancel
 */

/**
 * @typedef {object} Gestures
 * @property {(button: HTMLElement, byRightDie: boolean) => void} tap
 * @property {(button: HTMLElement) => Drag | null} lift Returns null if nothing there can move.
 */

/** @param {HTMLElement} stage @param {Gestures} gestures */
export function listen(stage, gestures) {
  listenToPointers(stage, gestures);
  let wasTopRow = false;
  stage.addEventListener("keydown", (event) => {
    const [button, direction] = [buttonOf(event), DIRECTIONS[event.key]];
    if (!button || event.altKey || event.ctrlKey || event.metaKey) return;
    if (direction) {
      // From the bar, the focus goes on in the row that it came from.
      if (Number(button.dataset.point)) wasTopRow = isTopRow(button);
      const nearest = neighbours(stage, button, direction);
      (nearest.find((place) => isTopRow(place) === wasTopRow) ?? nearest.at(0))?.focus();
      event.preventDefault();
    } else if (event.key === "Enter" || event.key === " ") {
      if (!event.repeat) gestures.tap(button, event.shiftKey);
      event.preventDefault();
    }
  });
}

/** @param {HTMLElement} stage @param {Gestures} gestures */
function listenToPointers(stage, { tap, lift }) {
  /** Two thumbs can tap at once. @type {Map<number, {button: HTMLElement, down: PointerEvent}>} */
  const presses = new Map();
  /** @type {{pointer: number, drag: Drag} | null} */
  let carrying = null;
  let released = -ECHO;

  stage.addEventListener("pointerdown", (down) => {
    const button = buttonOf(down);
    if (!button || carrying || (down.button !== 0 && down.button !== 2)) return;
    presses.set(down.pointerId, { button, down });
    if (down.isTrusted) button.setPointerCapture(down.pointerId);
  });
  stage.addEventListener("pointermove", (event) => {
    const press = presses.get(event.pointerId);
    if (press && presses.size === 1 && !carrying && distance(press.down, event) >= DRAG_PIXELS) {
      const drag = lift(press.button);
      carrying = drag && { pointer: event.pointerId, drag };
    }
    if (carrying?.pointer === event.pointerId) carrying.drag.move(event);
  });
  for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
    stage.addEventListener(type, (event) => {
      const press = presses.get(event.pointerId);
      if (!press) return;
      const drag = carrying?.drag;
      presses.delete(event.pointerId);
      carrying = null;
      released = event.timeStamp;
      if (type === "pointercancel") drag?.cancel();
      // A hurried tap slips a little, and is still a tap.
      else if (drag ? !drag.drop(event) : isOn(press.button, event)) {
        tap(press.button, press.down.button === 2);
      }
    });
  }
  // A screen reader may click with no pointer.
  stage.addEventListener("click", (event) => {
    const button = buttonOf(event);
    if (button && event.timeStamp - released > ECHO) tap(button, false);
  });
  stage.addEventListener("contextmenu", (event) => event.preventDefault());
}

/** The hint counts as the dice that it speaks of. @param {Event} event @returns {HTMLElement | null} */
function buttonOf({ target }) {
  return /** @type {Element} */ (target).closest("[role=button], .board-hint");
}

/** @param {PointerEvent} from @param {PointerEvent} to */
function distance(from, to) {
  return Math.hypot(to.clientX - from.clientX, to.clientY - from.clientY);
}

/** @param {HTMLElement} button @param {PointerEvent} event */
function isOn(button, { clientX: x, clientY: y }) {
  const { left, right, top, bottom } = button.getBoundingClientRect();
  const slip = DRAG_PIXELS;
  return x > left - slip && x < right + slip && y > top - slip && y < bottom + slip;
}

/**
 * Returns the nearest places that way on the screen, however the board is turned.
 * @param {HTMLElement} stage @param {HTMLElement} button @param {[number, number]} direction
 */
function neighbours(stage, button, [dx, dy]) {
  const from = button.getBoundingClientRect();
  const places = /** @type {NodeListOf<HTMLElement>} */ (stage.querySelectorAll("[data-point]"));
  const ways = [...places].map((place) => {
    const to = place.getBoundingClientRect();
    const x = (to.left + to.right - from.left - from.right) / 2;
    const y = (to.top + to.bottom - from.top - from.bottom) / 2;
    // The bar and the tray span both rows, so they are in line with every point.
    const isInLine = dx
      ? Math.abs(y) < (to.height + from.height) / 2 - 1
      : Math.abs(x) < (to.width + from.width) / 2 - 1;
    const ahead = x * dx + y * dy;
    return { place, ahead: isInLine || !button.dataset.point ? Math.round(ahead) : 0 };
  });
  const ahead = ways.filter((way) => way.ahead > 0).sort((a, b) => a.ahead - b.ahead);
  return ahead.filter((way) => way.ahead === ahead[0].ahead).map((way) => way.place);
}

/** @param {HTMLElement} place */
function isTopRow(place) {
  return Number(place.dataset.point) > 12;
}
