// What surrounds every screen: the bar at the top, its menu, a warning and the live region.

import { element, runs, write } from "./dom.js";
import { isSoundOn, switchSound } from "./sound.js";
import { say } from "./words.js";

/** @import { Standing } from "./connection.js" */
/** @import { Text } from "./protocol.js" */

const SENTENCES_KEPT = 8;

export class Frame {
  root = element("main");
  /** @type {Standing} */
  standing = "connecting";
  #waiting = 0;
  #isLocal = false;
  #games = element("a", { href: "#", class: "bar-games" });
  #light = element("span", { class: "bar-light", role: "status" });
  #opener = element("button", { class: "bar-opener", popovertarget: "menu" }, "☰");
  #sound = element("button", { class: "button" });
  #signOut = element("button", { class: "button" });
  #warning = element("p", { class: "warning", role: "alert" });
  #spoken = element("div", { class: "spoken", role: "log", "aria-live": "polite" });

  /** @param {() => void} signOut */
  constructor(signOut) {
    const menu = element("div", { id: "menu", popover: "" }, this.#sound, this.#signOut);
    const bar = element("header", { class: "bar" }, this.#games, this.#light, this.#opener, menu);
    document.body.append(bar, this.#warning, this.root, this.#spoken);
    this.#sound.onclick = () => {
      switchSound();
      this.#draw();
    };
    this.#signOut.onclick = () => {
      menu.hidePopover();
      signOut();
    };
    document.addEventListener("words", () => this.#draw());
    this.#draw();
  }

  /** @param {Standing} standing */
  showStanding(standing) {
    this.standing = standing;
    if (standing === "connected") this.warn([]);
    this.#draw();
  }

  /** @param {number} count The other games in which it is this person's turn. */
  showWaiting(count) {
    this.#waiting = count;
    this.#draw();
  }

  showAsLocal() {
    this.#isLocal = true;
    this.#draw();
  }

  /** Puts a message in place of any screen. @param {string} message It may have `code` in it. */
  showOnly(message) {
    const parts = message.split("`").map((part, at) => (at % 2 ? element("code", {}, part) : part));
    const heading = element("h1", {}, say("page.title"));
    this.root.append(element("div", { class: "sheet" }, heading, element("p", {}, ...parts)));
  }

  /** @param {Text} text If it is empty, the warning goes. */
  warn(text) {
    this.#warning.replaceChildren(...runs(text));
  }

  /** @param {string} sentence */
  announce(sentence) {
    this.#spoken.append(element("p", {}, sentence));
    if (this.#spoken.childElementCount > SENTENCES_KEPT) this.#spoken.firstChild?.remove();
  }

  clear() {
    for (const part of [this.root, this.#warning, this.#spoken]) part.replaceChildren();
  }

  #draw() {
    const n = this.#isLocal ? 0 : this.#waiting;
    const count = { class: "bar-count", role: "img", "aria-label": say("page.waiting", { n }) };
    this.#games.replaceChildren(
      this.#isLocal ? say("page.new_game") : say("page.games"),
      ...(n ? [element("span", count, `${n}`)] : []),
    );
    this.#games.hash = this.#isLocal ? "new" : "games";
    const light = {
      connecting: say("page.connecting"),
      connected: say("page.connected"),
      "signed-out": say("page.not_connected"),
    }[this.standing];
    write(this.#light, light);
    this.#light.dataset.standing = this.standing;
    this.#opener.ariaLabel = say("page.menu");
    this.#sound.textContent = isSoundOn() ? say("page.sound_off") : say("page.sound_on");
    this.#signOut.textContent = say("page.sign_out");
    this.#signOut.hidden = this.#isLocal;
    this.#games.hidden = this.#opener.hidden = this.standing === "signed-out";
  }
}
