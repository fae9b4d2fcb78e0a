// The socket. It comes back by itself, opens the same table, and repeats what was not answered.

/** @import { Done, FromServer, Refused, Request } from "./protocol.js" */

/** @typedef {"connecting" | "connected" | "signed-out"} Standing */

const HEARTBEAT_MS = 3000;
const SILENT_MS = 10_000;
const SHORTEST_WAIT_MS = 250;
const LONGEST_WAIT_MS = 5000;
const SIGNED_OUT = 4401;
const PAST_A_LIMIT = 4429;

export class Connection {
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {Map<number, {request: Request, sent: number, answer: (with_: Done | Refused) => void}>} */
  #unanswered = new Map();
  #lastId = 0;
  /** @type {number | null} */
  #table = null;
  #wait = SHORTEST_WAIT_MS;
  #heartbeat = 0;
  #silence = 0;
  #onMessage;
  #onStanding;

  /** @param {(message: FromServer) => void} onMessage @param {(standing: Standing) => void} onStanding */
  constructor(onMessage, onStanding) {
    this.#onMessage = onMessage;
    this.#onStanding = onStanding;
  }

  connect() {
    const address = new URL("socket", location.href);
    address.protocol = address.protocol.replace("http", "ws");
    const socket = new WebSocket(address);
    this.#socket = socket;
    socket.onopen = () => {
      this.#send("ping");
      if (this.#table !== null) this.tell({ type: "open", table: this.#table });
      for (const id of this.#unanswered.keys()) this.#put(id);
    };
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = ({ code }) => this.#lost(code);
    this.#awaitSigns();
  }

  /** @param {Request} request */
  tell(request) {
    if (request.type === "open") this.#table = request.table;
    this.#send(JSON.stringify(request));
  }

  /** @param {Request} request @returns {Promise<Done | Refused>} */
  ask(request) {
    return new Promise((answer) => {
      this.#unanswered.set(++this.#lastId, { request, sent: 0, answer });
      this.#put(this.#lastId);
    });
  }

  /** @param {number} id */
  #put(id) {
    const asked = this.#unanswered.get(id);
    if (asked && this.#send(JSON.stringify({ ...asked.request, id }))) asked.sent++;
  }

  /** Returns whether the socket was open. @param {string} text */
  #send(text) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return false;
    this.#socket.send(text);
    return true;
  }

  /** @param {FromServer} message */
  #receive(message) {
    this.#awaitSigns();
    if (message.type === "pong") {
      // Each ping is timed from a pong, since a hidden tab's repeating timers fire once a minute.
      this.#heartbeat = setTimeout(() => this.#send("ping"), HEARTBEAT_MS);
      this.#wait = SHORTEST_WAIT_MS;
      this.#onStanding("connected");
    } else if ((message.type === "done" || message.type === "refused") && message.id !== null) {
      const { id } = message;
      const asked = this.#unanswered.get(id);
      this.#unanswered.delete(id);
      // The first copy of a repeated action has moved the table on, and its answer was lost.
      const isStale = message.type === "refused" && message.cause === "old_board";
      asked?.answer(isStale && asked.sent > 1 ? { type: "done", id } : message);
    } else {
      this.#onMessage(message);
    }
  }

  #awaitSigns() {
    clearTimeout(this.#silence);
    this.#silence = setTimeout(() => this.#lost(), SILENT_MS);
  }

  /** @param {number} [code] */
  #lost(code) {
    clearTimeout(this.#silence);
    clearTimeout(this.#heartbeat);
    if (this.#socket) {
      // A silent socket may take minutes to close, so nothing more is heard from it.
      this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
    }
    if (code === SIGNED_OUT) return this.#onStanding("signed-out");
    this.#onStanding("connecting");
    // The waits are uneven so that a restarted bot is not met by every page at once.
    const wait = code === PAST_A_LIMIT ? LONGEST_WAIT_MS : this.#wait * (1 - Math.random() / 2);
    this.#wait = Math.min(2 * this.#wait, LONGEST_WAIT_MS);
    setTimeout(() => this.connect(), wait);
  }
}
