// The form for a new game: the opponent, the length, the cube and where the checkers start.

/** @import { Say } from "../screen.js" */
/** @import { Choice, Start } from "./protocol.js" */

import { element, runs } from "../dom.js";

const LENGTHS = [0, 3, 5, 7, 11];
/** @type {Record<string, string>} */
const NOTES = {
  beginner: "page.start_beginner",
  intermediate: "page.start_intermediate",
  advanced: "page.start_advanced",
  expert: "page.start_expert",
};

/** @typedef {{value: string, content: (Node | string)[], name?: string, off?: boolean}} Option */

/**
 * @param {Say} say
 * @param {Start} start
 * @param {Choice} choice The form keeps it up to date.
 * @param {(choice: Choice) => Promise<void>} begin
 */
export function newGameForm(say, start, choice, begin) {
  const cube = element("input", { type: "checkbox", name: "cube" });
  const cubeWords = element("span");
  const position = element("input", {
    name: "position",
    placeholder: "XGID=…",
    maxlength: "1000",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
  });
  position.value = choice.position ?? "";
  // A session always has the cube, so there the box chooses its rules.
  const showCube = () => {
    cube.checked = choice.session ? choice.session === "standard" : choice.cube;
    cube.disabled = choice.length === 1;
    cubeWords.textContent = choice.session ? say("page.start_standard") : say("page.start_cube");
  };
  cube.addEventListener("change", () => {
    if (choice.session) choice.session = cube.checked ? "standard" : "plain";
    else choice.cube = cube.checked;
  });
  position.addEventListener("input", () => {
    const isFirst = !choice.position;
    choice.position = position.value.trim() || null;
    if (!isFirst || !choice.position || choice.session) return;
    // The position has its own length, and most have a cube.
    form.querySelector("input[name=length]")?.dispatchEvent(new MouseEvent("click"));
    choice.cube = true;
    showCube();
  });
  showCube();
  const variants = Object.entries(start.variants).map(([value, name]) => ({
    value,
    content: [name],
  }));
  const play = element("button", { type: "submit", class: "start-go" }, say("page.start_play"));
  const form = element(
    "form",
    {},
    radios(
      "opponent",
      say("page.start_opponent"),
      opponents(say, start),
      choice.computer ?? "",
      (value) => {
        choice.computer = value || null;
      },
    ),
    ...(start.outage
      ? [
          element(
            "p",
            { class: "start-trouble" },
            ...runs(start.outage),
            " ",
            say("page.start_no_engine"),
          ),
        ]
      : []),
    radios(
      "length",
      say("page.start_length"),
      lengths(say, choice),
      choice.session ? "session" : `${choice.length}`,
      (value) => {
        choice.session = value === "session" ? "standard" : null;
        choice.length = Number(value) || 0;
        choice.cube = Boolean(choice.session) || choice.length > 1;
        showCube();
      },
    ),
    element("label", { class: "start-cube" }, cube, cubeWords),
    radios("variant", say("page.start_variant"), variants, choice.variant, (value) => {
      choice.variant = value;
    }),
    element("label", { class: "start-position" }, say("page.start_position"), position),
    play,
  );
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    play.disabled = true;
    play.textContent = say("page.start_starting");
    await begin(choice);
    play.disabled = false;
    play.textContent = say("page.start_play");
  });
  return form;
}

/**
 * Returns a group of radio buttons, each drawn as a tile.
 * @param {string} name
 * @param {string} legend
 * @param {Option[]} options
 * @param {string} chosen
 * @param {(value: string) => void} onChoose
 */
export function radios(name, legend, options, chosen, onChoose) {
  const tiles = options.map((option) => {
    const input = element("input", { type: "radio", name, value: option.value });
    input.checked = option.value === chosen;
    input.disabled = Boolean(option.off);
    if (option.name) input.setAttribute("aria-label", option.name);
    input.addEventListener("change", () => onChoose(option.value));
    return element("label", {}, input, ...option.content);
  });
  const group = element("div", { class: `start-tiles start-${name}` }, ...tiles);
  return element("fieldset", {}, element("legend", {}, legend), group);
}

/**
 * A level's die shows one more pip than the level before it.
 * @param {Say} say
 * @param {Start} start
 * @returns {Option[]}
 */
function opponents(say, start) {
  /** @type {(name: string, note: string) => HTMLElement} */
  const words = (name, note) =>
    element("span", {}, element("b", {}, name), " ", element("small", {}, say(note)));
  /** @type {(kind: string, parts: number) => HTMLElement} */
  const icon = (kind, parts) =>
    element("span", { class: kind }, ...Array.from({ length: parts }, () => element("i", {})));
  const levels = Object.entries(start.levels).map(([value, name], index) => ({
    value,
    content: [icon("start-die", index + 1), words(name, NOTES[value])],
    off: Boolean(start.outage),
  }));
  const friend = words(say("page.start_friend"), "page.start_friend_note");
  return [...levels, { value: "", content: [icon("start-pair", 2), friend] }];
}

/**
 * @param {Say} say
 * @param {Choice} choice Its length is offered even if it is not a usual one.
 * @returns {Option[]}
 */
function lengths(say, choice) {
  const tiles = [...new Set([...LENGTHS, choice.length])]
    .sort((a, b) => a - b)
    .map((points) => ({
      value: `${points}`,
      content: [points ? `${points}` : say("page.start_single")],
      name: points ? say("page.start_points", { points }) : undefined,
    }));
  const note = element("small", {}, say("page.start_session_note"));
  return [...tiles, { value: "session", content: [say("page.start_session"), " ", note] }];
}
