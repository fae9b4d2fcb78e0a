// Where everything lies. Lengths are in checker widths, and the board's font size makes that 1em.
//
// The board is measured *along* from the cube's end to the trays, and *across* from the top side
// to the bottom one. Only `at` knows how that is mirrored or turned on the screen.

export const OFF = 0;
export const BAR = 25;

const EDGE = 0.52;
const CUBE_END = 1.05;
const TRAY_END = 1.25;
const BAR_WIDTH = 1.06;
const FIXED_LENGTH = CUBE_END + BAR_WIDTH + TRAY_END;
const LEAST_GAP = 1.36;
const SLAB = 0.22;
/** The points widen and lengthen between these limits, so that the board fills its element. */
const PITCH = { least: 1.04, most: 1.36 };
const BREADTH = { least: 10.5, most: 13.2 };

/** @typedef {{x: number, y: number}} Spot */
/** @typedef {{x: number, y: number, width: number, height: number}} Box */

/**
 * Returns how many checkers are drawn in a place. The last one carries the count of a higher stack.
 * @param {number} place
 */
export function mostShown(place) {
  return place === OFF ? 15 : place === BAR ? 3 : 5;
}

export class Geometry {
  /** @param {number} width In pixels, as is `height`. @param {number} height @param {boolean} homeLeft */
  constructor(width, height, homeLeft) {
    const [long, short] = [Math.max(width, height, 1), Math.max(Math.min(width, height), 1)];
    this.homeLeft = homeLeft;
    this.turned = height > width;
    /** The pixels in a checker's width. */
    this.scale = Math.min(long / (12 * PITCH.least + FIXED_LENGTH), short / BREADTH.least);
    this.pitch = Math.min((long / this.scale - FIXED_LENGTH) / 12, PITCH.most);
    this.length = 12 * this.pitch + FIXED_LENGTH;
    this.breadth = Math.min(short / this.scale, BREADTH.most);
    this.middle = this.breadth / 2;
    /** How far a point reaches from the edge of the felt. */
    this.reach = Math.min(this.middle - EDGE - LEAST_GAP / 2, 5);
    this.whole = this.box(this.length / 2, this.middle, this.length, this.breadth);
  }

  /** @param {number} along @param {number} across @returns {Spot} */
  at(along, across) {
    // Either way of turning leaves the home board at the bottom, under the thumb.
    if (this.turned) return { x: this.homeLeft ? across : this.breadth - across, y: along };
    return { x: this.homeLeft ? this.length - along : along, y: across };
  }

  /**
   * Returns the box with this centre and size.
   * @param {number} along @param {number} across @param {number} length @param {number} breadth
   * @returns {Box}
   */
  box(along, across, length, breadth) {
    const { x, y } = this.at(along, across);
    const [width, height] = this.turned ? [breadth, length] : [length, breadth];
    return { x: x - width / 2, y: y - height / 2, width, height };
  }

  /** Returns how far along a place's centre is. @param {number} place */
  along(place) {
    if (place === OFF) return this.length - TRAY_END / 2;
    if (place === BAR) return CUBE_END + 6 * this.pitch + BAR_WIDTH / 2;
    const column = place > 12 ? place - 13 : 12 - place;
    return CUBE_END + (column + 0.5) * this.pitch + (column < 6 ? 0 : BAR_WIDTH);
  }

  /** Returns how far across it is, this deep into the felt. @param {boolean} isBottom @param {number} depth */
  across(isBottom, depth) {
    return isBottom ? this.breadth - EDGE - depth : EDGE + depth;
  }

  /** Returns how far along the centre of one half is. @param {boolean} isHome */
  half(isHome) {
    return this.along(BAR) + (isHome ? 1 : -1) * (BAR_WIDTH / 2 + 3 * this.pitch);
  }

  /**
   * Returns the centre of a checker.
   * @param {boolean} isBottom Whether it is the bottom side's.
   * @param {number} place In its owner's numbers.
   * @param {number} index The first checker of a stack has 0.
   */
  slot(isBottom, place, index) {
    const along = this.along(place);
    const height = Math.min(index, mostShown(place) - 1);
    if (place === OFF) return this.at(along, this.across(isBottom, 0.18 + height * SLAB));
    // A checker on the bar waits beside the board that it must enter.
    if (place === BAR) return this.at(along, this.middle + (isBottom ? -1 : 1) * (0.9 + height));
    const depth = 0.5 + (height * (this.reach - 1)) / 4;
    return this.at(along, this.across(isBottom === place <= 12, depth));
  }

  /**
   * Returns the area that stands for a place, in the bottom side's numbers.
   * @param {number} place
   * @param {number} depth How far a point's area reaches into the felt.
   */
  area(place, depth = this.reach) {
    const along = this.along(place);
    if (place === OFF) return this.box(along, this.middle, TRAY_END, this.breadth);
    if (place === BAR) return this.box(along, this.middle, BAR_WIDTH, this.breadth);
    return this.box(along, this.across(place <= 12, (depth - EDGE) / 2), this.pitch, depth + EDGE);
  }

  /** Returns the place at a spot, or null. A near miss of a point counts. @param {Spot} spot */
  placeAt(spot) {
    const within = (/** @type {number} */ value, /** @type {number} */ most) =>
      value < -1 || value > most + 1 ? Number.NaN : Math.min(Math.max(value, 0.01), most - 0.01);
    const [x, y] = [within(spot.x, this.whole.width), within(spot.y, this.whole.height)];
    for (let place = OFF; place <= BAR; place++) {
      const box = this.area(place, this.middle - EDGE);
      if (x >= box.x && x <= box.x + box.width && y >= box.y && y <= box.y + box.height) {
        return place;
      }
    }
    return null;
  }

  /** Returns the felt of one half. @param {boolean} isHome */
  felt(isHome) {
    return this.box(this.half(isHome), this.middle, 6 * this.pitch, this.breadth - 2 * EDGE);
  }

  /** Returns the strip between the points of one half, where dice land. @param {boolean} isHome */
  gap(isHome) {
    const breadth = 2 * (this.middle - EDGE - this.reach);
    return this.box(this.half(isHome), this.middle, 6 * this.pitch, breadth);
  }

  /** Returns one side's tray. @param {boolean} isBottom */
  tray(isBottom) {
    return this.box(this.along(OFF), this.across(isBottom, this.reach / 2), 1, this.reach);
  }

  /** Returns the slot in which the cube slides. */
  cubeWell() {
    return this.box(CUBE_END / 2, this.middle, 0.8, this.breadth - 2 * EDGE);
  }

  /** Returns the cube's centre. @param {boolean | null} isBottom Whose it is, if anyone's. */
  cube(isBottom) {
    return this.at(CUBE_END / 2, isBottom === null ? this.middle : this.across(isBottom, 0.45));
  }

  /** Returns a spot on the frame, level with the numbers. @param {number} along @param {boolean} isBottom */
  margin(along, isBottom) {
    return this.at(along, this.across(isBottom, -EDGE / 2));
  }
}
