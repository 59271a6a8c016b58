// Asking for a seat, and leaving it.

import { button, fill, make } from "./parts.js";

/** @import { Send, View, Words } from "./view.d.ts" */

const LONGEST_NAME = 80;

/**
 * @param {View} view
 * @param {Send} send
 */
export function seating({ stage, seats, words }, send) {
  const rows = seats.map(({ key, name, detail }) =>
    button(
      "row",
      () => send({ says: "sit", seat: key }),
      make("b", "", name),
      make("small", "", detail),
    ),
  );
  const isKnock = stage === "knock";
  const oldCode = isKnock && location.hash === "#old" && make("p", "call", words.old_code);
  return [make("h1", "", words[stage]), oldCode, ...rows, isKnock && knock(words, send)];
}

/**
 * @param {Words} words
 * @param {Send} send
 */
function knock(words, send) {
  const name = make("input", "");
  name.maxLength = LONGEST_NAME;
  name.required = true;
  const form = make(
    "form",
    "choices",
    make("label", "dim", words.name, name),
    make("button", "primary", words.send),
    button("", () => send({ says: "knock", name: "" }), words.watch),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    send({ says: "knock", name: name.value });
  });
  return form;
}

/**
 * @param {View} view
 * @param {Send} send
 */
export function leaving({ words, phone }, send) {
  const whole = make("div", "choices");
  const offer = () => fill(whole, [button("quiet", ask, `${phone} · ${words.leave}`)]);
  function ask() {
    const leave = button("", () => send({ says: "leave" }), words.leave);
    fill(whole, [
      make("p", "", words.sure),
      make("div", "pair", leave, button("", offer, words.stay)),
    ]);
  }
  offer();
  return [whole];
}
