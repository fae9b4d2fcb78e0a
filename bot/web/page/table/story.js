// The table in words: the last play, what is awaited, the move list, and help for a first game.

import { element, runs, withDiscs } from "../dom.js";

/** @import { Entry, Table } from "../protocol.js" */
/** @import { Context } from "../screen.js" */

export class Story {
  #last = element("p", { class: "table-last" });
  #status = element("p", { class: "table-status" });
  #notes = element("div", { class: "table-notes" });
  #help = element("div", { class: "table-help", hidden: "" });
  element = element(
    "div",
    { class: "table-story" },
    this.#last,
    this.#status,
    this.#notes,
    this.#help,
  );
  moves = element("ol", { class: "table-moves", tabindex: "0" });
  /** @type {Entry[] | undefined} */
  #told;
  /** What this table calls Done, if it has a word of its own. @type {string | undefined} */
  #commit;
  #context;

  /** @param {Context} context */
  constructor(context) {
    this.#context = context;
    new ResizeObserver(() => this.#scrollToLatest()).observe(this.moves);
  }

  /**
   * Takes the whole match's log. If it only adds a few entries, they are returned to be told.
   * @param {Entry[]} log @param {number} most
   */
  resume(log, most) {
    const told = this.#told;
    const follows = told?.every((entry, at) => entry.said === log[at]?.said);
    if (told && follows && log.length - told.length <= most) return log.slice(told.length);
    this.#told = [];
    this.moves.replaceChildren();
    for (const entry of log) this.#list(entry);
    this.#scrollToLatest();
    return [];
  }

  /** @param {Entry} entry */
  tell(entry) {
    this.#list(entry);
    this.#scrollToLatest();
    this.#context.announce(entry.said);
    // What was awaited has happened. A game's end is worth the larger type.
    this.#status.replaceChildren(...withDiscs(entry.kind === "won" ? entry.said : ""));
    this.#last.hidden = entry.kind === "won";
  }

  /** @param {Table} state */
  draw(state) {
    const { say, announce } = this.#context;
    const before = this.#status.textContent;
    this.#status.replaceChildren(...runs(state.status));
    const status = this.#status.textContent ?? "";
    if (status !== before && (state.awaited || !state.actor)) announce(status);
    this.#last.hidden = !state.actor;
    this.moves.ariaLabel = say("page.moves");
    const next = { class: "button", "data-tone": "main", href: `#table=${state.next}` };
    const notesBefore = this.#notes.textContent;
    this.#notes.replaceChildren(
      ...(state.next ? [element("a", next, say("page.next_game"))] : []),
      ...(state.own || !state.actor ? [] : [element("p", {}, say("page.watching"))]),
      ...(state.notes ?? []).map((note) => element("p", {}, ...runs(note))),
    );
    // A result can fill a small screen, which would hide an offer of a rematch below it.
    if (!state.actor && this.#notes.textContent !== notesBefore) {
      this.#notes.firstElementChild?.scrollIntoView({ block: "nearest" });
    }
    const isRenamed = !this.#help.hidden && state.commit !== this.#commit;
    const isNewcomer = state.own && this.#help.hidden && !localStorage.getItem("helped");
    this.#commit = state.commit;
    if (!state.actor) this.#help.hidden = true;
    else if (isNewcomer || isRenamed) this.showHelp(true);
  }

  /** Once it has been put away, it comes back only when it is asked for. @param {boolean} isShown */
  showHelp(isShown) {
    const { say } = this.#context;
    this.#help.hidden = !isShown;
    if (!isShown) return localStorage.setItem("helped", "yes");
    const close = element("button", { class: "button" }, say("page.help_close"));
    close.onclick = () => this.showHelp(false);
    const finish = say("page.help_finish", { button: this.#commit ?? say("page.done") });
    const lines = [say("page.help_aim"), say("page.help_move"), finish];
    this.#help.replaceChildren(close, element("p", {}, lines.join(" ")));
  }

  /** @param {Entry} entry */
  #list(entry) {
    this.#told?.push(entry);
    this.moves.append(element("li", { "data-kind": entry.kind }, ...runs(entry.line)));
    if (entry.kind !== "game") this.#last.replaceChildren(...withDiscs(entry.said));
  }

  #scrollToLatest() {
    this.moves.scrollTop = this.moves.scrollHeight;
  }
}
