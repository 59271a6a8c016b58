// The connection to the tracker. It comes back by itself after sleep or a restart.

import { recall, remember } from "./memory.js";

/** @import { View } from "./view.d.ts" */

// The tracker repeats its view every two and a half seconds.
const LONGEST_SILENCE = 6000;
const BETWEEN_TRIES = 1000;
const MOST_TRIES = 3;

/**
 * @param {(view: View, isBehind: boolean) => void} show It is behind until all that was sent is heard.
 * @param {(hasNoSocket: boolean) => void} doubt What is shown may no longer be so.
 * @returns {(message: object) => void}
 */
export function link(show, doubt) {
  /** @type {WebSocket | null} */
  let socket = null;
  let timer = 0;
  let sent = 0;
  let hadAsked = false;
  /** How often the page could be fetched, since a socket last opened. */
  let failures = 0;

  /**
   * @param {number} milliseconds
   * @param {() => void} then
   */
  function after(milliseconds, then) {
    clearTimeout(timer);
    timer = setTimeout(then, milliseconds);
  }

  function connect() {
    if (socket) socket.close();
    const own = new WebSocket(new URL("socket", location.href).href.replace(/^http/, "ws"));
    socket = own;
    sent = 0;
    after(LONGEST_SILENCE, retry);
    own.onopen = () => {
      failures = 0;
      const languages = (navigator.languages || [navigator.language]).slice(0, 8);
      const hello = { token: recall("token"), languages, had_seat: Boolean(recall("seated")) };
      own.send(JSON.stringify({ says: "hello", ...hello, had_asked: hadAsked }));
    };
    own.onmessage = (event) => {
      if (own !== socket) return;
      /** @type {View} */
      const view = JSON.parse(event.data);
      remember("token", view.token);
      if (view.me) hadAsked = Boolean(view.turn && view.turn.told);
      if (view.stage !== "off") remember("seated", view.me || view.stage === "screen" ? "yes" : "");
      after(LONGEST_SILENCE, retry);
      show(view, view.heard < sent);
    };
    own.onclose = () => own === socket && retry();
  }

  function retry() {
    doubt(failures >= MOST_TRIES);
    after(BETWEEN_TRIES, connect);
    fetch(location.pathname).then(
      (response) => {
        // The GM has changed the code, so only the short address is left.
        if (response.redirected) location.replace("/#old");
        else if (++failures === MOST_TRIES) fetch("no-socket").catch(() => null);
      },
      () => {
        failures = 0;
      },
    );
  }

  // After sleep a socket may look open and be dead.
  function wake() {
    doubt(failures >= MOST_TRIES);
    connect();
  }

  document.addEventListener("visibilitychange", () => document.hidden || wake());
  addEventListener("online", wake);
  addEventListener("offline", () => doubt(false));
  connect();
  return (message) => {
    if (socket && socket.readyState === WebSocket.OPEN) {
      socket.send(JSON.stringify(message));
      sent += 1;
    }
  };
}
