// The connection to the tracker. It comes back by itself after sleep or a restart.

/** @import { View } from "./view.d.ts" */

// The tracker repeats its view every five seconds.
const LONGEST_SILENCE = 12000;
const BETWEEN_TRIES = 1000;

let ownToken = "";

/** A browser may refuse storage. The seat then lasts until the page is reloaded. */
function token(fresh = "") {
  try {
    if (fresh) localStorage.setItem("token", fresh);
    ownToken = localStorage.getItem("token") ?? "";
  } catch {
    ownToken = fresh || ownToken;
  }
  return ownToken;
}

export class Link {
  /** @type {WebSocket | null} */
  #socket = null;
  #timer = 0;
  #show;
  #lose;
  /** How many messages this connection has sent since its hello. */
  sent = 0;

  /**
   * @param {(view: View) => void} show
   * @param {() => void} lose
   */
  constructor(show, lose) {
    this.#show = show;
    this.#lose = lose;
    // After sleep a socket may look open and be dead.
    document.addEventListener("visibilitychange", () => document.hidden || this.#connect());
    addEventListener("online", () => this.#connect());
    this.#connect();
  }

  /** @param {object} message */
  send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) {
      this.#socket.send(JSON.stringify(message));
      this.sent += 1;
    }
  }

  #connect() {
    this.#socket?.close();
    const socket = new WebSocket(new URL("socket", location.href).href.replace(/^http/, "ws"));
    this.#socket = socket;
    this.sent = 0;
    this.#after(LONGEST_SILENCE, () => this.#retry());
    socket.onopen = () => {
      const languages = (navigator.languages ?? [navigator.language]).slice(0, 8);
      socket.send(JSON.stringify({ says: "hello", token: token(), languages }));
    };
    socket.onmessage = (event) => {
      if (socket !== this.#socket) return;
      /** @type {View} */
      const view = JSON.parse(event.data);
      token(view.token);
      this.#after(LONGEST_SILENCE, () => this.#retry());
      this.#show(view);
    };
    socket.onclose = () => socket === this.#socket && this.#retry();
  }

  #retry() {
    this.#lose();
    this.#after(BETWEEN_TRIES, () => this.#connect());
    // If the GM has changed the code, only the short address is left.
    fetch(location.pathname).then(
      (response) => response.status === 403 && location.pathname !== "/" && location.replace("/"),
      () => null,
    );
  }

  /**
   * @param {number} milliseconds
   * @param {() => void} then
   */
  #after(milliseconds, then) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(then, milliseconds);
  }
}
