// Draws what lies on the board besides checkers and dice: the cube, the arrows and the banner.

import { centre, corners, part, shape, sheet } from "./elements.js";

/** @import { Arrow, Position } from "../protocol.js" */
/** @import { Say } from "../screen.js" */
/** @import { Geometry, Spot } from "./geometry.js" */

/** @param {HTMLElement} layer @param {Geometry} geometry @param {Position} position @param {Say} say */
export function drawOverlay(layer, geometry, position, say) {
  layer.replaceChildren();
  drawCube(layer, geometry, position, say);
  if (position.arrows.length) {
    const svg = sheet(layer, geometry.whole);
    svg.setAttribute("aria-hidden", "true");
    for (const advised of [false, true]) {
      const arrows = position.arrows.filter((arrow) => arrow.advised === advised);
      drawPlay(svg, geometry, position, arrows);
    }
  }
  if (position.banner) part(part(layer, "banner"), "words").textContent = position.banner;
}

/** @param {HTMLElement} layer @param {Geometry} geometry @param {Position} position @param {Say} say */
function drawCube(layer, geometry, { cube, bottom, sides }, say) {
  if (!cube) return;
  const element = part(layer, cube.offered ? "cube board-offered" : "cube");
  const facts = { value: cube.value, name: cube.owner ? sides[cube.owner].name : "" };
  const name = cube.offered
    ? say("page.board_cube_offered", facts)
    : cube.owner
      ? say("page.board_cube_owned", facts)
      : say("page.board_cube_centred", facts);
  element.setAttribute("role", "img");
  element.setAttribute("aria-label", name);
  element.dataset.text = cube.value < 10 ? `×${cube.value}` : `${cube.value}`;
  const isBottom = cube.owner && cube.owner === bottom;
  const onFelt = geometry.at(geometry.half(Boolean(isBottom)), geometry.middle);
  centre(element, cube.offered ? onFelt : geometry.cube(isBottom));
}

/**
 * Draws a play that is yet to be made, from each checker that leaves to where it lands.
 * @param {Element} svg @param {Geometry} geometry @param {Position} position @param {Arrow[]} arrows
 */
function drawPlay(svg, geometry, { sides, bottom }, arrows) {
  const counts = { white: [...sides.white.checkers], black: [...sides.black.checkers] };
  for (const { colour, from, to, hit, advised } of arrows) {
    const start = geometry.slot(colour === bottom, from, Math.max(--counts[colour][from], 0));
    const end = geometry.slot(colour === bottom, to, Math.max(counts[colour][to]++, 0));
    const group = shape(svg, "g", advised ? "advised" : "played");
    if (hit) shape(group, "circle", "hit", { cx: end.x, cy: end.y, r: 0.54 });
    else shape(group, "circle", "ghost", { cx: end.x, cy: end.y, r: 0.42 });
    // An advised arrow is thinner, so that a played one shows from under it.
    shape(group, "polygon", "arrow", {
      points: corners(outline(start, end, advised ? 0.06 : 0.1)),
    });
  }
}

/** @param {Spot} start @param {Spot} end @param {number} half Half of the shaft's width. */
function outline(start, end, half) {
  const length = Math.hypot(end.x - start.x, end.y - start.y);
  const [dx, dy] = [(end.x - start.x) / length, (end.y - start.y) / length];
  const neck = length - 0.5;
  const side = [
    [0, half],
    [neck, half],
    [neck, half + 0.16],
  ];
  return [...side, [length - 0.05, 0], ...side.map(([on, out]) => [on, -out]).reverse()].map(
    ([on, out]) => ({ x: start.x + on * dx - out * dy, y: start.y + on * dy + out * dx }),
  );
}
