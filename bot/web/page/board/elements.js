// Makes the board's elements and puts them in place. Each class name begins with `board-`.

/** @import { Box, Spot } from "./geometry.js" */

/** @param {Element} parent @param {string} name */
export function part(parent, name) {
  const element = document.createElement("div");
  element.className = `board-${name}`;
  return parent.appendChild(element);
}

/**
 * @param {Element} parent @param {string} tag @param {string} name
 * @param {Record<string, string | number> | Box} attributes
 */
export function shape(parent, tag, name, attributes = {}) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  element.setAttribute("class", `board-${name}`);
  for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, `${value}`);
  return parent.appendChild(element);
}

/** Returns an SVG element over the whole board. @param {Element} parent @param {Box} whole */
export function sheet(parent, whole) {
  return shape(parent, "svg", "sheet", { viewBox: `0 0 ${whole.width} ${whole.height}` });
}

/** Returns the value of a polygon's `points`. @param {Spot[]} spots */
export function corners(spots) {
  return spots.map(({ x, y }) => `${x},${y}`).join(" ");
}

/** board.css moves the element back by half its size. @param {HTMLElement} element @param {Spot} spot */
export function centre(element, { x, y }) {
  element.style.transform = `translate(${x}em, ${y}em)`;
}

/** @param {HTMLElement} element @param {Box} box */
export function cover(element, { x, y, width, height }) {
  Object.assign(element.style, {
    left: `${x}em`,
    top: `${y}em`,
    width: `${width}em`,
    height: `${height}em`,
  });
}
