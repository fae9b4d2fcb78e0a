// Starts the page: signs in, connects, and opens the screen that the address's fragment names.

import { Connection } from "./connection.js";
import { Frame } from "./frame.js";
import * as games from "./games.js";
import * as table from "./table/table.js";
import { adopt, adoptRemembered, say } from "./words.js";

/** @import { FromServer } from "./protocol.js" */
/** @import { Context, Screen } from "./screen.js" */

const RETRY_MS = 3000;
const RECOUNT_MS = 30_000;

const key = takeKey();
await adoptRemembered();
const frame = new Frame(signOut);
const connection = new Connection(receive, (standing) => {
  if (standing === frame.standing) return;
  frame.showStanding(standing);
  if (standing === "signed-out") showSignedOut();
  else countWaiting();
});
let screen = new AbortController();
/** @type {((message: FromServer) => void)[]} */
let listeners = [];
let isLinkSpent = key !== null && !(await signIn(key));

connection.connect();
// Only a page with no Discord is given the start screen, which lists its games too.
const isLocal = connection.ask({ type: "start" }).then((answer) => answer.type === "done");
isLocal.then((is) => is && frame.showAsLocal());
addEventListener("hashchange", () => (route().has("key") ? location.reload() : openScreen()));
document.addEventListener("visibilitychange", countWaiting);
setInterval(countWaiting, RECOUNT_MS);
openScreen();

function route() {
  return new URLSearchParams(location.hash.slice(1));
}

/** Returns a link's secret, and takes it out of the address and the history. */
function takeKey() {
  const rest = route();
  const secret = rest.get("key");
  rest.delete("key");
  if (secret !== null) history.replaceState(null, "", `#${rest}`);
  return secret;
}

/** Returns whether the link was good. It waits for a bot that is down. @param {string} secret */
async function signIn(secret) {
  for (;;) {
    const answer = await fetch("sign-in", { method: "POST", body: secret }).catch(() => null);
    if (answer && answer.status < 500) return answer.ok;
    await new Promise((resume) => setTimeout(resume, RETRY_MS));
  }
}

async function signOut() {
  const answer = await fetch("sign-out", { method: "POST" }).catch(() => null);
  if (!answer?.ok) return frame.warn([{ text: say("page.not_signed_out"), style: "" }]);
  sessionStorage.clear();
  showSignedOut();
}

function showSignedOut() {
  leaveScreen();
  frame.showOnly(isLinkSpent ? say("page.link_spent") : say("page.signed_out"));
}

/** @param {FromServer} message */
function receive(message) {
  if (message.type === "refused") frame.warn(message.card.text);
  if (message.type === "table") {
    isLinkSpent = false;
    frame.warn([]);
  }
  for (const listener of listeners) listener(message);
}

function leaveScreen() {
  screen.abort();
  screen = new AbortController();
  listeners = [];
  connection.tell({ type: "open", table: null });
  document.title = say("page.title");
  frame.clear();
}

async function openScreen() {
  if (frame.standing === "signed-out") return;
  leaveScreen();
  const { signal } = screen;
  /** @type {Context} */
  const context = {
    say,
    adopt,
    signal,
    ask: (request) => connection.ask(request),
    tell: (request) => signal.aborted || connection.tell(request),
    listen: (listener) => signal.aborted || listeners.push(listener),
    announce: (text) => frame.announce(text),
    go(to) {
      const pairs = Object.entries(to).map(([name, value]) => [name, `${value}`]);
      if (!signal.aborted) location.hash = `${new URLSearchParams(pairs)}`;
    },
  };
  const { open } = await screenFor(route());
  if (signal.aborted) return;
  open(frame.root, context, route());
  countWaiting();
}

/** @param {URLSearchParams} named @returns {Promise<{open: Screen}>} */
async function screenFor(named) {
  if (named.has("table")) return table;
  if (named.has("review") || named.has("replay")) return import("./study/review.js");
  return (await isLocal) ? import("./start/start.js") : games;
}

async function countWaiting() {
  if (document.hidden || frame.standing !== "connected") return;
  const answer = await connection.ask({ type: "games" });
  const listed = (answer.type === "done" && answer.games) || [];
  const here = Number(route().get("table"));
  frame.showWaiting(listed.filter(({ id, group }) => group === "waiting" && id !== here).length);
}
