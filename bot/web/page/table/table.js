// The table screen. It shows each state in its turn, and sends what the player does.

import { createBoard } from "../board/board.js";
import { element } from "../dom.js";
import { sound } from "../sound.js";
import { CardDialog } from "./card.js";
import { Controls, verbOf } from "./controls.js";
import { Players } from "./players.js";
import { Story } from "./story.js";

/** @import { Button, Entry, FromServer, Graph, Request, Step, Table } from "../protocol.js" */
/** @import { Context, Screen } from "../screen.js" */

const FORCED_PAUSE_MS = 1400;
const GAME_END_PAUSE_MS = 2500;
/** The controls wait this long for the state that follows an action, so none is pressed twice. */
const STATE_WAIT_MS = 1000;
/** A page that comes back having missed more entries than this goes straight to the present. */
const MOST_CAUGHT_UP = 4;

/** @type {Screen} */
export function open(root, context, route) {
  new TableScreen(root, context, Number(route.get("table")));
}

class TableScreen {
  /** The state that is shown. @type {Table | undefined} */
  #state;
  /** The states that are yet to be shown, with when each came. @type {[Table, number][]} */
  #queue = [];
  /** @type {Graph | undefined} */
  #graph;
  /** @type {{steps: Step[], isWhole: boolean}} */
  #draft = { steps: [], isWhole: false };
  /** What the board was last given to show, as JSON. It is empty once the board has left that. */
  #onBoard = "";
  #isOffered = false;
  #isAnimating = false;
  #isAsking = false;
  /** What the server was last told that we have seen. */
  #seen = "";
  #onNextState = () => {};
  #context;
  #id;
  #element;
  #board;
  #players;
  #story;
  #controls;
  #dialog;

  /** @param {HTMLElement} root @param {Context} context @param {number} id */
  constructor(root, context, id) {
    const { say, signal } = context;
    this.#context = context;
    this.#id = id;
    const felt = element("div", { class: "table-board" });
    this.#board = createBoard(felt, {
      say,
      onDraft: (steps, isWhole) => this.#drafted(steps, isWhole),
      onDone: () => this.#commit(),
      onRoll: () => this.#controls.roll(),
      onSound: sound,
    });
    // Once a slow deadline has passed, the opponent has a win to claim.
    this.#players = new Players(say, signal, () => context.tell({ type: "open", table: id }));
    this.#story = new Story(context);
    this.#controls = new Controls(say, {
      press: (button) => this.#press(button),
      undo: () => this.#board.undo(),
      commit: () => this.#commit(),
      type: (text) => this.#act((moment) => ({ type: "typed", moment, text })),
      help: () => this.#story.showHelp(true),
    });
    this.#controls.more.append(this.#story.moves);
    this.#dialog = new CardDialog(
      say,
      (button) => this.#press(button),
      () => this.#drawBoard(),
    );
    const parts = [this.#players.element, felt, this.#story.element, ...this.#controls.elements];
    this.#element = element("div", { class: "table", hidden: "" }, ...parts, this.#dialog.element);
    root.append(this.#element);
    document.addEventListener("visibilitychange", () => this.#reportSight(), { signal });
    context.listen((message) => this.#receive(message));
    context.tell({ type: "open", table: id });
  }

  /** @param {FromServer} message */
  #receive(message) {
    if (message.type === "graph") {
      this.#graph = message;
      this.#drawControls();
    } else if (message.type === "refused") {
      this.#element.hidden = true;
    } else if (message.type === "table" && message.id === this.#id) {
      if (this.#queue.push([message, performance.now()]) === 1) this.#showQueued();
    }
  }

  async #showQueued() {
    while (this.#queue.length && !this.#context.signal.aborted) {
      const [state, cameAt] = this.#queue[0];
      await this.#context.adopt(state);
      const news = state.whole ? this.#story.resume(state.log, MOST_CAUGHT_UP) : state.log;
      if (this.#state && state.moment !== this.#state.moment) this.#dialog.close();
      if (news.length) await this.#animate(news, state);
      this.#queue.shift();
      if (!this.#context.signal.aborted) this.#show(state, cameAt);
    }
  }

  /** @param {Entry[]} news @param {Table} state That to which they lead. */
  async #animate(news, state) {
    this.#isAnimating = true;
    this.#drawControls();
    this.#onBoard = "";
    // The board is not told how the next game begins, so its first plays are only listed.
    let isSameGame = true;
    for (const entry of news) {
      if (this.#context.signal.aborted) return;
      this.#story.tell(entry);
      if (entry.kind === "play" && isSameGame) {
        await this.#board.play(entry);
        if (entry.forced) await this.#pause(FORCED_PAUSE_MS);
      } else if (entry.kind === "won") {
        isSameGame = false;
        sound("end");
        await this.#pause(state.actor ? GAME_END_PAUSE_MS : FORCED_PAUSE_MS);
      }
    }
    this.#isAnimating = false;
  }

  /** Nobody reads a hidden page, and one that is far behind must catch up. @param {number} ms */
  async #pause(ms) {
    if (!document.hidden && this.#queue.length <= MOST_CAUGHT_UP) await sleep(ms);
  }

  /** @param {Table} state @param {number} cameAt */
  #show(state, cameAt) {
    const { say, go } = this.#context;
    const before = this.#state;
    this.#state = state;
    if (state.moment !== before?.moment) {
      const kept = JSON.parse(sessionStorage.getItem(`draft-${this.#id}`) ?? "null");
      this.#draft = { steps: kept?.moment === state.moment ? kept.steps : [], isWhole: false };
    }
    this.#element.hidden = false;
    this.#players.draw(state, cameAt);
    this.#story.draw(state);
    this.#drawBoard();
    document.title = state.awaited ? say("page.title_your_turn") : say("page.title");
    if (state.awaited && before && !before.awaited) sound("turn");
    if (state.whole) this.#seen = "";
    requestAnimationFrame(() => this.#reportSight());
    this.#onNextState();
    if (state.next && !state.whole && !before?.next) go({ table: state.next });
  }

  /** A state that changes nothing on the board leaves it alone, with any checker being carried. */
  #drawBoard() {
    if (!this.#state || this.#isAnimating) return;
    const { moment, position, homeLeft, language } = this.#state;
    const shown = this.#dialog.position ?? position;
    const wanted = JSON.stringify([moment, shown, homeLeft, language]);
    if (wanted !== this.#onBoard) {
      this.#onBoard = wanted;
      this.#isOffered = false;
      this.#board.show(shown, homeLeft);
    }
    this.#drawControls();
  }

  #drawControls() {
    const [state, graph] = [this.#state, this.#graph];
    if (!state) return;
    const isFree = !this.#isAsking && !this.#isAnimating && !this.#dialog.position;
    const nodes = isFree && state.mayPlay && graph?.moment === state.moment ? graph.nodes : null;
    if (Boolean(nodes) !== this.#isOffered) {
      this.#isOffered = Boolean(nodes);
      this.#board.offer(nodes, this.#draft.steps);
    }
    this.#board.invite(isFree && state.controls.some((each) => verbOf(each) === "roll"));
    const { steps, isWhole } = this.#draft;
    this.#players.drawPips(state.position, this.#dialog.position ? [] : steps);
    this.#controls.draw(state, isFree, Boolean(nodes && steps.length), Boolean(nodes && isWhole));
  }

  /** Being seen starts the player's clock, so a page that is still catching up says nothing. */
  #reportSight() {
    const state = this.#state;
    if (!state || (this.#isAnimating && !document.hidden)) return;
    const seen = document.hidden ? "hidden" : `${state.moment} ${state.awaited}`;
    if (seen === this.#seen) return;
    this.#seen = seen;
    this.#context.tell(
      document.hidden ? { type: "hidden" } : { type: "seen", moment: state.moment },
    );
  }

  /** @param {Step[]} steps @param {boolean} isWhole */
  #drafted(steps, isWhole) {
    this.#draft = { steps: [...steps], isWhole };
    const kept = { moment: this.#state?.moment, steps };
    sessionStorage.setItem(`draft-${this.#id}`, JSON.stringify(kept));
    this.#drawControls();
  }

  async #commit() {
    /** @type {[number, number][]} */
    const steps = this.#draft.steps.map(([from, , die]) => [from, die]);
    if (await this.#act((moment) => ({ type: "play", moment, steps }))) this.#story.showHelp(false);
  }

  /** @param {Button} button */
  #press(button) {
    const verb = verbOf(button);
    if (verb === "review" || verb === "replay") this.#context.go({ [verb]: this.#id });
    else if (verb !== "cancel" && verb !== "try_again") {
      this.#act((moment) => ({ type: "tap", moment, tap: button.tap }));
    }
  }

  /**
   * Returns whether the action was taken. Otherwise the server's card has been shown.
   * @param {(moment: string) => Request} request
   */
  async #act(request) {
    if (!this.#state || this.#isAsking) return false;
    this.#isAsking = true;
    this.#drawControls();
    const nextState = new Promise((resume) => {
      this.#onNextState = () => resume(null);
    });
    const answer = await this.#context.ask(request(this.#state.moment));
    if (answer.type === "done" && answer.go) this.#context.go(answer.go);
    if (!answer.card) await Promise.race([nextState, sleep(STATE_WAIT_MS)]);
    this.#isAsking = false;
    if (this.#context.signal.aborted) return false;
    if (answer.card) this.#dialog.show(answer.card);
    this.#drawBoard();
    return !answer.card;
  }
}

/** @param {number} ms */
function sleep(ms) {
  return new Promise((resume) => setTimeout(resume, ms));
}
