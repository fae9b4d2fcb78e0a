// The study screen: a finished match to step through, with its review if it has one.
// `#review=12` has it reviewed and opens on the reader's worst error. `#replay=12` opens at the start.

import { createBoard } from "../board/board.js";
import { element, runs } from "../dom.js";
import { createGraph } from "./graph.js";
import { button, figures, moment, scores } from "./panels.js";
import { createStepper } from "./stepper.js";

/** @import { Arrow, Request } from "../protocol.js" */
/** @import { Context, Screen } from "../screen.js" */
/** @import { Outline, Stop, StudyAnswer } from "./protocol.js" */

const POLL_MS = 400;

/** @type {Screen} */
export function open(root, context, route) {
  const table = Number(route.get("review") ?? route.get("replay"));
  void new Study(root, context, table).begin(route.has("review"));
}

class Study {
  /** @type {Outline | undefined} */
  outline;
  at = 0;
  /** Whether the reader has stepped, after which a review that arrives does not move them. */
  hasStepped = false;
  isFetching = false;
  isStarting = false;
  /** @type {Map<number, Stop>} */
  stops = new Map();
  /** @type {ReturnType<typeof createBoard> | undefined} */
  board;
  /** Each of these is told of the moment that is chosen. @type {{mark: (at: number) => void}[]} */
  markers = [];
  parts = {
    top: element("header", { class: "study-top" }),
    board: element("div", { class: "study-board" }),
    graph: element("div", { class: "study-graph" }),
    stepper: element("nav", { class: "study-stepper" }),
    notice: element("div", { class: "study-notice" }),
    moment: element("section", { class: "study-moment" }),
    figures: element("section", { class: "study-figures" }),
  };

  /** @param {HTMLElement} root @param {Context} context @param {number} table */
  constructor(root, context, table) {
    this.context = context;
    this.table = table;
    this.drawn = new AbortController();
    const { top, board, graph, stepper, notice, moment, figures } = this.parts;
    this.side = element("div", { class: "study-side" }, moment, figures);
    root.append(element("div", { class: "study" }, top, board, graph, stepper, notice, this.side));
    notice.setAttribute("role", "status");
    this.drawTop();
  }

  /** @param {boolean} wantsReview */
  async begin(wantsReview) {
    const isLoaded = await this.load(wantsReview);
    if (isLoaded && wantsReview && !this.outline?.review) await this.review(false);
  }

  /**
   * Returns the answer, or shows why there is none with a button that tries again.
   * @param {Request} request @param {() => unknown} retry @returns {Promise<StudyAnswer | null>}
   */
  async ask(request, retry) {
    const answer = await this.context.ask(request);
    if (this.context.signal.aborted) return null;
    if (answer.type === "done") return /** @type {StudyAnswer} */ (answer);
    const again = button(this.context.say("page.study_retry"), () => {
      this.parts.notice.replaceChildren();
      retry();
    });
    this.parts.notice.replaceChildren(element("p", {}, ...runs(answer.card.text)), again);
    return null;
  }

  /** Fetches and draws the match's outline, and returns whether it could. @param {boolean} toError */
  async load(toError) {
    const { context, parts, table } = this;
    const answer = await this.ask({ type: "outline", table }, () => this.begin(toError));
    const outline = answer?.outline;
    if (!outline) return false;
    await context.adopt(outline);
    this.outline = outline;
    this.stops = new Map();
    this.board ??= createBoard(parts.board, { say: context.say });
    this.drawn.abort();
    this.drawn = new AbortController();
    const signal = AbortSignal.any([this.drawn.signal, context.signal]);
    const step = (/** @type {number} */ at) => {
      this.hasStepped = true;
      this.go(at);
    };
    this.markers = [
      createStepper(parts.stepper, parts.board, outline, context.say, step, signal),
      createGraph(parts.graph, outline, context.say, step),
    ];
    this.drawTop();
    const { review } = outline;
    parts.figures.replaceChildren(...(review ? figures(review) : []));
    if (!review || review.isOld) {
      const label = review ? context.say("page.study_redo") : context.say("page.study_review");
      parts.figures.append(button(label, () => this.review(Boolean(review))));
    }
    this.go(toError && review && !this.hasStepped ? review.opening : this.at);
    return true;
  }

  drawTop() {
    const { say, go } = this.context;
    const back = button(`‹ ${say("page.study_table")}`, () => go({ table: this.table }));
    const review = this.outline?.review;
    const title = element("h1", {}, say("page.study_match", { number: this.table }));
    this.parts.top.replaceChildren(back, ...(review ? scores(review, say) : [title]));
  }

  /** Has the match reviewed, and shows how far that has got. @param {boolean} redo */
  async review(redo) {
    const { notice, figures } = this.parts;
    const { say } = this.context;
    figures.querySelector(":scope > button")?.remove();
    const [label, bar] = [say("page.study_reviewing"), element("progress")];
    bar.setAttribute("aria-label", label);
    notice.replaceChildren(element("p", {}, label), bar);
    for (;;) {
      const request = /** @type {const} */ ({ type: "review", table: this.table, redo });
      const answer = await this.ask(request, () => this.review(redo));
      if (!answer) return;
      if (!answer.progress) break;
      const { done, total } = answer.progress;
      if (total) bar.value = done / total;
      await new Promise((resume) => setTimeout(resume, POLL_MS));
    }
    notice.replaceChildren();
    await this.load(true);
  }

  /** @param {number} at */
  go(at) {
    this.at = at;
    for (const marker of this.markers) marker.mark(at);
    const stop = this.stops.get(at);
    if (stop) this.show(stop);
    else void this.fetch();
  }

  /** Asks for one run of moments at a time, so that dragging along the graph asks for few. */
  async fetch() {
    if (this.isFetching) return;
    const { table, at, stops } = this;
    this.isFetching = true;
    const answer = await this.ask({ type: "stops", table, at }, () => this.go(this.at));
    this.isFetching = false;
    for (const stop of answer?.stops ?? []) stops.set(stop.at, stop);
    if (answer?.stops?.length) this.go(this.at);
  }

  /** Begins a game against the computer at a moment, and goes to it. @param {number} at */
  async playFrom(at) {
    if (this.isStarting) return;
    this.isStarting = true;
    const answer = await this.ask({ type: "play_from", table: this.table, at }, () =>
      this.playFrom(at),
    );
    this.isStarting = false;
    if (answer?.go) this.context.go(answer.go);
  }

  /** @param {Stop} stop */
  show(stop) {
    const draw = (/** @type {Arrow[]} */ arrows) =>
      this.board?.show({ ...stop.position, arrows }, Boolean(this.outline?.homeLeft));
    const error = this.outline?.review?.errors.find((each) => each.at === stop.at);
    draw(stop.position.arrows);
    this.parts.moment.replaceChildren(...moment(stop, error, this.context.say, draw));
    if (stop.mayStart) {
      const label = this.context.say("page.study_play_from");
      this.parts.moment.append(button(label, () => this.playFrom(stop.at)));
    }
    this.side.scrollTop = 0;
    const said = [stop.happened, stop.verdict].map((text) => text.map((run) => run.text).join(""));
    this.context.announce([stop.place, ...said].filter(Boolean).join(". "));
  }
}
