// What every screen of the page is given, and what the board offers to them.

/** @import { Done, Edge, Entry, FromServer, Position, Refused, Request, Step } from "./protocol.js" */

/**
 * @typedef {(key: string, facts?: Record<string, string | number>) => string} Say
 * Returns a `page.` message from the catalogues. A fact named `n` chooses the plural form.
 */

/**
 * @typedef {object} Context
 * @property {Say} say
 * @property {(request: Request) => Promise<Done | Refused>} ask It is sent again until answered.
 * @property {(request: Request) => void} tell It is sent once, if the socket is open.
 * @property {(listener: (message: FromServer) => void) => void} listen It ends with the screen.
 * @property {(route: Record<string, string | number>) => void} go Such as `{table: 12}`.
 * @property {(text: string) => void} announce Puts a sentence in the live region.
 * @property {(look: {language: string, theme: string}) => Promise<void>} adopt
 * @property {AbortSignal} signal It aborts when the screen is left.
 */

/**
 * @typedef {(root: HTMLElement, context: Context, route: URLSearchParams) => void} Screen
 * Fills `root`. The address's fragment is the route, as in `#table=12` or `#review=12`.
 */

/**
 * @typedef {object} BoardOptions
 * @property {Say} say
 * @property {(steps: Step[], isWhole: boolean) => void} [onDraft] Called at each step and undo,
 *   and when `offer` goes on from some steps.
 * @property {() => void} [onDone] Called when the dice are tapped with the play whole.
 * @property {() => void} [onRoll] Called when the empty place of the dice is tapped.
 * @property {(sound: "step" | "hit" | "dice") => void} [onSound]
 */

/**
 * @typedef {object} Board It fills its element, and turns a quarter where that makes it larger.
 * The element must have a size of its own.
 * @property {(position: Position, homeLeft: boolean) => void} show Draws at once, with no draft.
 *   The checkers stand as before any arrows.
 * @property {(entry: Entry) => Promise<void>} play Animates a play from the position that is shown,
 *   and leaves its dice in sight. The caller pauses after a forced one. `show` cuts it short.
 * @property {(nodes: Edge[][] | null, steps?: Step[]) => void} offer Lets the bottom side move,
 *   going on from these steps. With null, nothing can be moved, and a draft stays in sight.
 * @property {(mayRoll: boolean) => void} invite Marks the empty place of the dice as one to tap.
 * @property {() => void} undo
 */

export {};
