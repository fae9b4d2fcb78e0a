// Draws what never moves: the frame, the felt, the points and their numbers.

import { centre, corners, cover, part, shape, sheet } from "./elements.js";
import { BAR, OFF } from "./geometry.js";

/** @import { Geometry } from "./geometry.js" */

/** @param {HTMLElement} layer @param {Geometry} geometry */
export function drawFelt(layer, geometry) {
  layer.replaceChildren();
  const svg = sheet(layer, geometry.whole);
  const bar = geometry.along(BAR);
  shape(svg, "rect", "seam", geometry.box(bar, geometry.middle, 0.04, geometry.breadth - 1.1));
  shape(svg, "rect", "well", { ...geometry.cubeWell(), rx: 0.14 });
  for (const each of [true, false]) {
    shape(svg, "rect", "felt", geometry.felt(each));
    cover(part(layer, "shade"), geometry.felt(each));
    shape(svg, "rect", "well", { ...geometry.tray(each), rx: 0.14 });
    const hinge = geometry.box(bar, geometry.across(each, 1.1), 0.3, 0.8);
    shape(svg, "rect", "hinge", { ...hinge, rx: 0.06 });
  }
  for (let point = 1; point <= 24; point++) {
    const [along, isBottom, side] = [geometry.along(point), point <= 12, geometry.pitch * 0.47];
    const points = corners([
      geometry.at(along - side, geometry.across(isBottom, 0)),
      geometry.at(along + side, geometry.across(isBottom, 0)),
      geometry.at(along, geometry.across(isBottom, geometry.reach - 0.05)),
    ]);
    shape(svg, "polygon", point % 2 ? "odd" : "even", { points });
    const number = part(layer, point <= 6 ? "number board-home" : "number");
    number.dataset.text = `${point}`;
    centre(number, geometry.margin(along, isBottom));
  }
  drawWay(svg, geometry, bar, false);
  drawWay(svg, geometry, bar, true);
  drawWay(svg, geometry, geometry.along(OFF), true);
}

/**
 * Draws a small arrow on the frame, which shows the way that the bottom side moves.
 * @param {Element} svg @param {Geometry} geometry @param {number} along @param {boolean} isBottom
 */
function drawWay(svg, geometry, along, isBottom) {
  const [ahead, across] = [isBottom ? 0.2 : -0.2, geometry.across(isBottom, -0.26)];
  const tip = geometry.at(along + ahead, across);
  const barb = (/** @type {number} */ side) => geometry.at(along + ahead / 3, across + side);
  const points = corners([geometry.at(along - ahead, across), tip, barb(0.12), tip, barb(-0.12)]);
  shape(svg, "polyline", "way", { points });
}
