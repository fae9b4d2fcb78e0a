// The buttons under the board, the field for typing a move, and the options behind More.
//
// There are three places. Roll and Done share the last, and no other decision is ever put there,
// so a tap that was meant for one of them cannot double, take or pass. Beaver has a row above.

import { element, set, write } from "../dom.js";

/** @import { Button, Table } from "../protocol.js" */
/** @import { Say } from "../screen.js" */

/**
 * @typedef {object} Actions
 * @property {(button: Button) => void} press
 * @property {() => void} undo
 * @property {() => void} commit
 * @property {(text: string) => Promise<boolean>} type It returns whether the move was taken.
 * @property {() => void} help
 */

/** @typedef {{label: string, tone?: string, does?: (() => void) | false}} Face */

/** @param {Button} button */
export function verbOf(button) {
  return button.tap.split(":")[0];
}

export class Controls {
  more = element("div", { id: "more", class: "table-more", popover: "" });
  #places = [0, 1, 2].map(() => element("button", { class: "button" }));
  #beaver = element("button", { class: "button table-beaver" });
  #row = element("div", { class: "table-controls" }, ...this.#places, this.#beaver);
  #options = element("div", { class: "table-options" });
  #opener = element("button", { class: "button", type: "button", popovertarget: "more" });
  #field = element("input", {
    maxlength: "200",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    enterkeyhint: "send",
  });
  #form = element("form", { class: "table-typing" }, this.#field, this.#opener);
  elements = [this.#row, this.#form, this.more];
  /** Rolls, if that can be done now. */
  roll = () => {};
  #say;
  #actions;

  /** @param {Say} say @param {Actions} actions */
  constructor(say, actions) {
    this.#say = say;
    this.#actions = actions;
    this.more.append(this.#options);
    this.#form.onsubmit = async (event) => {
      event.preventDefault();
      const text = this.#field.value;
      const isTaken = text.trim() && (await actions.type(text));
      if (isTaken && this.#field.value === text) this.#field.value = "";
    };
  }

  /**
   * @param {Table} state
   * @param {boolean} isFree Whether the page is neither waiting for an answer nor showing a play.
   * @param {boolean} mayUndo
   * @param {boolean} mayCommit
   */
  draw(state, isFree, mayUndo, mayCommit) {
    const [say, actions] = [this.#say, this.#actions];
    /** @param {Button} button @returns {Face} */
    const faceOf = (button) => ({ ...button, does: isFree && (() => actions.press(button)) });
    const roll = state.controls
      .filter((each) => verbOf(each) === "roll")
      .map(faceOf)
      .at(0);
    const beaver = state.controls.find((each) => verbOf(each).endsWith("beaver"));
    dress(this.#beaver, beaver ? faceOf(beaver) : null);
    const rest = state.controls
      .filter((each) => each !== beaver && verbOf(each) !== "roll")
      .map(faceOf);
    // End keeps its place once Next game has been pressed, so that a second tap ends nothing.
    if (state.controls.map(verbOf)[0] === "end_session") rest.unshift({ label: say("page.ready") });
    const isPlayer = state.own !== null || state.mayPlay;
    const isPlaying = isPlayer && state.actor !== null;
    const done = state.commit ?? say("page.done");
    /** @type {(Face | null)[]} */
    const usual = [
      state.position.cube && { label: say("page.double") },
      { label: say("page.undo"), does: mayUndo && actions.undo },
      roll ?? { label: done, tone: "main", does: mayCommit && actions.commit },
    ];
    for (const [at, place] of this.#places.entries()) {
      dress(place, rest[at] ?? (isPlaying ? usual[at] : null));
    }
    this.roll = roll?.does || (() => {});
    this.#row.toggleAttribute("data-no-cube", isPlaying && !state.position.cube);

    this.#field.toggleAttribute("hidden", !isPlayer);
    for (const name of ["aria-label", "placeholder"]) {
      set(this.#field, name, say("page.type_a_move"));
    }
    write(this.#opener, say("page.more"));
    const help = isPlaying ? [{ label: say("page.help"), does: actions.help }] : [];
    this.#drawOptions([...state.options.map(faceOf), ...help]);
  }

  /** @param {Face[]} faces */
  #drawOptions(faces) {
    const options = this.#options;
    while (options.childElementCount > faces.length) options.lastChild?.remove();
    while (options.childElementCount < faces.length) {
      options.append(element("button", { class: "button" }));
    }
    for (const [at, button] of options.querySelectorAll("button").entries()) {
      const { does } = faces[at];
      const closeAndDo = () => {
        this.more.togglePopover(false);
        if (does) does();
      };
      dress(button, { ...faces[at], does: does && closeAndDo });
    }
  }
}

/**
 * A button is changed in place and is never truly disabled, so the keyboard's focus stays on it.
 * @param {HTMLButtonElement} button @param {Face | null} face
 */
function dress(button, face) {
  button.toggleAttribute("hidden", !face);
  if (!face) return;
  write(button, face.label);
  set(button, "data-tone", face.tone ?? "plain");
  set(button, "aria-disabled", `${!face.does}`);
  button.onclick = face.does || null;
}
