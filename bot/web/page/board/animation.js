// Paces a play that is shown step by step. The sliding itself is a transition in board.css.

/** The milliseconds that a step takes, with a short rest after its slide. */
const STEP = 220;
/** The milliseconds for which the dice lie before the first step. */
const THROW = 300;

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export function isMotionReduced() {
  return reducedMotion.matches;
}

/**
 * Calls `draw` with each number of steps from none to all, until `signal` aborts.
 * @param {number} steps
 * @param {boolean} isThrown Whether the dice have only now appeared.
 * @param {(made: number) => void} draw
 * @param {AbortSignal} signal
 */
export async function animate(steps, isThrown, draw, signal) {
  for (let made = 0; made <= steps && !signal.aborted; made++) {
    draw(made);
    // A hidden page's timers are slowed, and it would fall behind the game.
    if (isMotionReduced() || document.hidden || !(made || isThrown)) continue;
    await new Promise((resolve) => setTimeout(resolve, made ? STEP : THROW));
  }
}
