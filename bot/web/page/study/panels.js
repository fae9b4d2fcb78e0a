// The study screen's words: each player's figures, and what there is to say about one moment.

import { element, runs } from "../dom.js";

/** @import { Arrow, Text } from "../protocol.js" */
/** @import { Say } from "../screen.js" */
/** @import { Graded, Review, Stop } from "./protocol.js" */

/** Returns each player's PR and luck, which are always in sight. @param {Review} review @param {Say} say */
export function scores(review, say) {
  return review.players.map((player) => {
    const pr = element("b", {}, say("page.study_pr", { pr: player.pr }));
    const luck = element("span", {}, say("page.study_luck", { luck: player.luck }));
    return element("div", { class: "study-score" }, named(player), element("p", {}, pr, " ", luck));
  });
}

/** Returns the rest of a review's summary. @param {Review} review */
export function figures(review) {
  const players = review.players.map((player) =>
    element("div", {}, named(player), ...player.details.map((line) => element("p", {}, line))),
  );
  return [...players, ...paragraph("", review.verdict), ...paragraph("study-small", review.notes)];
}

/**
 * @param {Stop} stop
 * @param {{blunder: boolean} | undefined} error
 * @param {Say} say
 * @param {(arrows: Arrow[]) => void} draw
 */
export function moment(stop, error, say, draw) {
  const heading = element("h2", {}, stop.place);
  if (error?.blunder)
    heading.append(element("span", { class: "study-blunder" }, say("page.study_blunder")));
  else if (error)
    heading.append(element("span", { class: "study-error" }, say("page.study_error")));
  return [
    heading,
    element("p", { class: "study-small" }, stop.standing),
    ...paragraph("", stop.happened),
    ...paragraph("", stop.verdict),
    ...(stop.plays.length ? plays(stop, say, draw) : []),
    ...paragraph("study-cube", stop.cube),
  ];
}

/**
 * Returns a button for each leading play, which draws it alone until it is pressed again.
 * @param {Stop} stop @param {Say} say @param {(arrows: Arrow[]) => void} draw
 */
function plays(stop, say, draw) {
  const buttons = stop.plays.map(({ line, chances, arrows }) => {
    const kind = arrows[0]?.advised ? "study-advised" : "study-played";
    const parts = [element("span", {}, ...runs(line)), element("small", {}, chances)];
    const play = element("button", { class: `button study-play ${kind}` }, ...parts);
    play.ariaPressed = "false";
    play.addEventListener("click", () => {
      const isChosen = play.ariaPressed === "false";
      for (const each of buttons) each.ariaPressed = `${isChosen && each === play}`;
      draw(isChosen ? arrows : stop.position.arrows);
    });
    return play;
  });
  const key = [
    element("span", { class: "study-played" }, say("page.study_played")),
    element("span", { class: "study-advised" }, say("page.study_better")),
    say("page.study_choose"),
  ];
  return [...buttons, element("p", { class: "study-key study-small" }, ...key)];
}

/** @param {string} label @param {() => unknown} onPress */
export function button(label, onPress) {
  const made = element("button", { class: "button" }, label);
  made.addEventListener("click", onPress);
  return made;
}

/** @param {Graded} player */
function named(player) {
  return element("p", { class: `study-name study-${player.colour}` }, player.name);
}

/** Returns a paragraph, or none for no text. @param {string} name @param {Text} text */
function paragraph(name, text) {
  return text.length ? [element("p", { class: name }, ...runs(text))] : [];
}
