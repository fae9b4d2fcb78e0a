// What the study screen asks of the server about a finished match. A moment is named by `at`, its
// place in the whole match from 0.

/** @import { Arrow, Colour, Position, Text } from "../protocol.js" */

/**
 * @typedef {object} Outline
 * @property {string} language
 * @property {string} theme
 * @property {boolean} homeLeft
 * @property {Colour} bottom
 * @property {number[]} games The number of the game that each moment is in.
 * @property {Review | null} review
 */

/** @typedef {{colour: Colour, name: string, pr: string, luck: string, details: string[]}} Graded */

/**
 * @typedef {object} Review
 * @property {Graded[]} players
 * @property {Text} verdict Whom the dice favoured, and anything that the review lacks.
 * @property {Text} notes What the figures mean.
 * @property {boolean} isOld Whether reviewing the match again would improve it.
 * @property {number[]} chances White's chance of winning at each moment, or none at all.
 * @property {{at: number, colour: Colour, blunder: boolean}[]} errors In the order of play.
 * @property {number} opening The moment of the reader's own worst error, or else 0.
 */

/**
 * @typedef {object} Stop One moment. The checkers stand as they did before its play.
 * @property {number} at
 * @property {Position} position
 * @property {string} place The game and the turn.
 * @property {string} standing The score and the pips.
 * @property {Text} happened
 * @property {Text} verdict
 * @property {{line: Text, chances: string, arrows: Arrow[]}[]} plays The best, and the one made.
 * @property {Text} cube The three equities, if a cube action lost something.
 * @property {boolean} mayStart Whether a game could go on from here.
 */

/**
 * @typedef {{type: "outline", table: number}
 *   | {type: "stops", table: number, at: number}
 *   | {type: "play_from", table: number, at: number}
 *   | {type: "review", table: number, redo: boolean}} StudyRequest
 * A review is asked for again and again, until its answer has no `progress`.
 */

/**
 * @typedef {object} StudyAnswer
 * @property {Outline} [outline]
 * @property {{table: number}} [go] The game that has begun at a moment.
 * @property {Stop[]} [stops] The moment that was asked for, with its neighbours.
 * @property {{done: number, total: number}} [progress] In turns. The total is 0 until it is known.
 */

export {};
