// A card from the server, as a modal dialog that leaves the board in sight.

import { element, runs } from "../dom.js";
import { verbOf } from "./controls.js";

/** @import { Button, Card } from "../protocol.js" */
/** @import { Say } from "../screen.js" */

export class CardDialog {
  element = element("dialog", { class: "table-card", "aria-labelledby": "card-text" });
  /** @type {Card | undefined} */
  #card;
  #say;
  #press;

  /** @param {Say} say @param {(button: Button) => void} press @param {() => void} onClose */
  constructor(say, press, onClose) {
    this.#say = say;
    this.#press = press;
    this.element.onclose = onClose;
  }

  /** What the board is to show while the card is open, if anything. */
  get position() {
    return this.element.open ? this.#card?.position : undefined;
  }

  /** @param {Card} card */
  show(card) {
    this.#card = card;
    const buttons = [...card.buttons];
    if (!buttons.some((each) => ["cancel", "try_again"].includes(verbOf(each)))) {
      buttons.push({ label: this.#say("page.close"), tone: "plain", tap: "cancel" });
    }
    const made = buttons.map((each) => {
      const button = element("button", { class: "button", "data-tone": each.tone }, each.label);
      button.onclick = () => {
        this.close();
        this.#press(each);
      };
      return button;
    });
    // The words take the focus, so that a second Enter confirms nothing.
    const words = element(
      "p",
      { id: "card-text", tabindex: "-1", autofocus: "" },
      ...runs(card.text),
    );
    this.element.replaceChildren(words, element("div", {}, ...made));
    this.element.toggleAttribute("data-with-position", "position" in card);
    this.element.showModal();
    // The table leaves this much room under the board.
    this.element.parentElement?.style.setProperty("--card", `${this.element.offsetHeight}px`);
  }

  close() {
    this.element.close();
  }
}
