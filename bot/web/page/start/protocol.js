// What the start screen and the server say to each other. Only the local sign-in may ask.

/** @import { Position, Text } from "../protocol.js" */

/**
 * @typedef {object} Choice
 * @property {string | null} computer Its level, or null for two people at the screen.
 * @property {number} length It is 0 for a single game.
 * @property {boolean} cube
 * @property {string} variant
 * @property {string | null} session It is "standard" or "plain" for game after game.
 * @property {string | null} position The ID of a position to start at, which then gives the length.
 */

/** @typedef {{id: number, title: string, note: Text}} Listed */

/**
 * @typedef {object} Start
 * @property {string} language
 * @property {string} theme
 * @property {Record<string, string>} languages Each one's name, by its ID, as with the next two.
 * @property {Record<string, string>} themes
 * @property {Record<string, string>} levels The weakest is first.
 * @property {Choice} choice That of the latest game.
 * @property {Text | null} outage Why the computer cannot play or review.
 * @property {Record<string, string>} variants Each one's name, by its ID.
 * @property {Record<string, Position>} openings The checkers as each variant begins.
 * @property {Listed[]} saved
 * @property {Listed[]} finished
 */

/** @typedef {{type: "start", language?: string, theme?: string} | ({type: "begin"} & Choice)} StartRequest */

export {};
