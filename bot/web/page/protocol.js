// What the page and the server say to each other over the socket, as JSON.
//
// The page sends the bare text "ping" every 3 seconds and is answered with a pong. Either side
// treats 10 silent seconds as gone. A request with an `id` is answered by `done` or `refused`.
// The server closes with code 4401 if the browser is not signed in, and 4429 past a limit.
// A message over 4,096 bytes is refused, and one over 16 KB closes the socket with code 1009.

/** @typedef {"white" | "black"} Colour */

/**
 * @typedef {{text: string, style: "" | "bold" | "code" | "time"}[]} Text Runs that are set as text.
 * A time is in seconds since 1970.
 */

/**
 * @typedef {object} Button
 * @property {string} label
 * @property {"plain" | "main" | "go" | "risk"} tone
 * @property {string} tap What to send back. Its verb is the part before the first colon.
 */

/**
 * @typedef {object} Card A question, a refusal or a piece of advice.
 * @property {Text} text
 * @property {Button[]} buttons
 * @property {Position} [position] The board shows it while the card is open.
 */

/**
 * @typedef {object} Side
 * @property {string} name
 * @property {number[]} checkers 26 counts from this side's own view: off, points 1 to 24, the bar.
 * @property {string} score Such as "2/5", a session's points, or empty in a single game.
 */

/**
 * @typedef {object} Arrow One step, numbered from its owner's side. 25 is the bar and 0 is off.
 * @property {Colour} colour
 * @property {number} from
 * @property {number} to
 * @property {boolean} hit
 * @property {boolean} advised Whether it is recommended, as opposed to played.
 */

/**
 * @typedef {object} Position
 * @property {Colour} bottom The points carry this side's numbers.
 * @property {Record<Colour, Side>} sides
 * @property {{value: number, colour: Colour}[]} dice The higher first, and four for a double.
 * @property {{value: number, owner: Colour | null, offered: boolean} | null} cube
 * @property {Arrow[]} arrows
 * @property {string} note A few words on the terms, such as the match's length.
 * @property {string} banner The result, once there is one.
 */

/** @typedef {[from: number, to: number, die: number, hit: 0 | 1]} Step */

/**
 * @typedef {object} Entry One line of the move list.
 * @property {"play" | "cube" | "won" | "game"} kind
 * @property {Text} line
 * @property {string} said The same for the live region, with the player's name.
 * @property {Colour} [colour]
 * @property {number[]} [dice]
 * @property {Step[]} [steps] In the mover's own numbers.
 * @property {boolean} [forced] Whether it was made with no choice, and so needs a pause.
 */

/**
 * @typedef {object} Clock
 * @property {boolean} live Whether it counts seconds, with a bank for each side.
 * @property {boolean} running If it is not, the page says that play is untimed.
 * @property {boolean} [held] Whether it has been stopped for a time, as for a holiday.
 * @property {number} left The actor's seconds when this was sent: free ones, and then the bank.
 * @property {Record<Colour, number>} banks
 */

/**
 * @typedef {object} Table The state of the open table, sent at each change.
 * @property {"table"} type
 * @property {number} id
 * @property {string} moment Every action names it, and is refused once it has passed.
 * @property {string} language
 * @property {string} theme
 * @property {boolean} homeLeft
 * @property {Position} position
 * @property {Colour | null} own It is null for an onlooker.
 * @property {Colour | null} actor It is null once the match is over.
 * @property {boolean} awaited
 * @property {boolean} mayPlay If so, a graph follows for each new moment.
 * @property {Text} status
 * @property {Button[]} controls The decision to make now, other than a play.
 * @property {Button[]} options The aids, a hint and resigning.
 * @property {Clock | null} clock
 * @property {boolean} whole Whether `log` is the whole match's, or follows the last one sent.
 * @property {Entry[]} log
 * @property {Text[]} [notes] What else is to be known, such as who has voted or the stakes.
 * @property {string} [commit] A label to take the place of Done, such as Vote.
 * @property {number | null} [next] The table that has followed this finished one.
 */

/** @typedef {[from: number, to: number, die: number, hit: 0 | 1, node: number]} Edge */

/**
 * @typedef {object} Graph The legal steps. Node 0 is the start, and a whole play has no edges.
 * @property {"graph"} type
 * @property {string} moment
 * @property {Edge[][]} nodes
 */

/** @typedef {{id: number, title: Text, group: "waiting" | "own" | "others"}} Game */

/**
 * @typedef {{id: number, title: Text, awaitsReady?: boolean}} Challenge One that this person may
 * accept, or their own that waits for them to press Ready.
 */

/**
 * @typedef {object} Done
 * @property {"done"} type
 * @property {number} id
 * @property {Card} [card]
 * @property {Game[]} [games]
 * @property {Challenge[]} [challenges]
 * @property {{language: string, theme: string}} [look] That in which to show the games.
 * @property {{table: number}} [go] Where the page is to go, such as to a rematch.
 * @property {import("./start/protocol.js").Start} [start]
 */

/**
 * @typedef {object} Refused Nothing was changed. With a null `id`, the table or the socket is.
 * @property {"refused"} type
 * @property {number | null} id
 * @property {string} cause It is "old_board" for an action whose moment has passed.
 * @property {Card} card
 */

/** @typedef {Table | Graph | Done | Refused | {type: "pong"}} FromServer */

/**
 * @typedef {{type: "open", table: number | null}
 *   | {type: "seen", moment: string}
 *   | {type: "hidden"}
 *   | {type: "play", moment: string, steps: [from: number, die: number][]}
 *   | {type: "typed", moment: string, text: string}
 *   | {type: "tap", moment: string, tap: string}
 *   | import("./start/protocol.js").StartRequest
 *   | import("./study/protocol.js").StudyRequest
 *   | {type: "accept", challenge: number}
 *   | {type: "games"}} Request
 */

export {};
