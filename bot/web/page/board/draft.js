// A play in the making, as a path through the server's graph of legal steps. Each gesture is a
// search of that graph, so nothing here knows why a step is legal.

import { BAR, OFF } from "./geometry.js";

/** @import { Colour, Edge, Position, Step } from "../protocol.js" */

/** @typedef {Record<Colour, number[]>} Counts Each side's checkers, as in a `Side`. */

/** @param {Colour} colour @returns {Colour} */
export function other(colour) {
  return colour === "white" ? "black" : "white";
}

/** @param {Position} position @returns {Counts} */
export function countsOf({ sides }) {
  return { white: sides.white.checkers, black: sides.black.checkers };
}

/** @param {Counts} before @param {Colour} mover @param {Step[]} steps @returns {Counts} */
export function countsAfter(before, mover, steps) {
  const counts = { white: [...before.white], black: [...before.black] };
  for (const [from, to, , hit] of steps) {
    counts[mover][from]--;
    counts[mover][to]++;
    if (hit) {
      counts[other(mover)][BAR - to]--;
      counts[other(mover)][BAR]++;
    }
  }
  return counts;
}

export class Draft {
  /** @type {Edge[]} */
  #path = [];
  #nodes;

  /**
   * @param {Edge[][]} nodes
   * @param {number[]} dice From left to right.
   * @param {Step[]} steps They are followed as far as the graph has them.
   */
  constructor(nodes, dice, steps) {
    this.#nodes = nodes;
    this.dice = dice;
    for (const [from, , die] of steps) {
      const edge = this.edges.find((each) => each[0] === from && each[2] === die);
      if (!edge) break;
      this.#path.push(edge);
    }
  }

  /** @returns {Step[]} */
  get steps() {
    return this.#path.map(([from, to, die, hit]) => [from, to, die, hit]);
  }

  /** The steps that can be made now, with those of the left die first. */
  get edges() {
    return this.#after([]);
  }

  get isWhole() {
    return this.edges.length === 0;
  }

  /** Whether the order of the dice makes any difference now. */
  get hasChoiceOfDie() {
    return new Set(this.edges.map((edge) => edge[2])).size > 1;
  }

  /** @param {Edge[]} route */
  follow(route) {
    this.#path.push(...route);
  }

  /** Returns whether there was a step to take back. */
  undo() {
    return this.#path.pop() !== undefined;
  }

  /**
   * Returns the steps that a tap on a place asks for, which may be none.
   * @param {number} place
   * @param {number} own How many of the mover's checkers are there.
   * @param {boolean} byRightDie
   * @returns {Edge[]}
   */
  tapped(place, own, byRightDie) {
    if (place === OFF) {
      const routes = this.#gatherings(OFF);
      const most = Math.max(...routes.map((route) => arrivals(route, OFF)));
      return plainest(routes.filter((route) => arrivals(route, OFF) === most));
    }
    const edge = this.edges.filter(([from]) => from === place).at(byRightDie ? -1 : 0);
    if (edge) return [edge];
    if (own > 1) return [];
    return plainest(this.#gatherings(place).filter((route) => own + arrivals(route, place) === 2));
  }

  /**
   * Returns each place that one checker can reach, with the steps that take it there.
   * @param {number} from
   * @returns {Map<number, Edge[]>}
   */
  destinations(from) {
    /** @type {Edge[][]} */
    const routes = [[]];
    for (const route of routes) {
      const here = route.at(-1)?.[1] ?? from;
      for (const edge of this.#after(route)) if (edge[0] === here) routes.push([...route, edge]);
    }
    const ends = routes.flatMap((route) => route.at(-1)?.[1] ?? []);
    return new Map(ends.map((to) => [to, plainest(routes.filter((r) => r.at(-1)?.[1] === to))]));
  }

  /**
   * Returns the routes after which every checker that moved is on `target`.
   * @param {number} target
   */
  #gatherings(target) {
    /** @type {{route: Edge[], underWay: number[]}[]} */
    const searches = [{ route: [], underWay: [] }];
    const seen = new Set();
    const highest = Math.max(...this.dice);
    for (const { route, underWay } of searches) {
      const diceAfter = this.dice.length - this.#path.length - route.length - 1;
      for (const edge of this.#after(route)) {
        const [from, to, , , node] = edge;
        const movedOn = underWay.indexOf(from);
        const still = underWay.filter((_, index) => index !== movedOn);
        if (to !== target) still.push(to);
        // This only shortens the search: the dice that are left could not bring them all.
        const needed = still.reduce((sum, place) => sum + Math.ceil((place - target) / highest), 0);
        if (to < target || needed > diceAfter) continue;
        const key = `${node} ${still.sort()}`;
        if (!seen.has(key)) searches.push({ route: [...route, edge], underWay: still });
        seen.add(key);
      }
    }
    return searches.filter(({ underWay }) => !underWay.length).map(({ route }) => route);
  }

  /** @param {Edge[]} route */
  #after(route) {
    const edges = this.#nodes[(route.at(-1) ?? this.#path.at(-1))?.[4] ?? 0];
    const isLeft = (/** @type {Edge} */ edge) => edge[2] === this.dice[0];
    return [...edges.filter(isLeft), ...edges.filter((edge) => !isLeft(edge))];
  }
}

/** @param {Edge[]} route @param {number} place */
function arrivals(route, place) {
  return route.filter(([, to]) => to === place).length;
}

/**
 * Returns the route that does the least besides arriving: the fewest dice, and then the fewest
 * hits. Whoever wants to hit on the way drops the checker on the blot first.
 * @param {Edge[][]} routes
 */
function plainest(routes) {
  const hits = (/** @type {Edge[]} */ route) => route.filter((edge) => edge[3]).length;
  return routes.sort((a, b) => a.length - b.length || hits(a) - hits(b))[0] ?? [];
}
