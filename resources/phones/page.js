// Draws each view that the tracker sends, and sends back what the player taps. It holds no rule.

import { Link } from "./link.js";
import { button, fill, make } from "./parts.js";
import { question } from "./question.js";
import { identity, latest, log, order, party, sheet } from "./table.js";
import { ownTurn, turnIsOver } from "./turn.js";

/** @import { View } from "./view.d.ts" */
/** @import { Child } from "./parts.js" */

const LONGEST_NAME = 80;

/** What each part was last drawn from, so that one which has not changed is left alone. */
const drawn = new Map();
let lost = "…";
let wanted = "";
const link = new Link(show, () => {
  notify(lost);
  setBusy(true);
});

/** @param {string} id */
function part(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} text */
function notify(text) {
  if (part("notice").textContent !== text) part("notice").textContent = text;
  part("notice").hidden = !text;
}

/** @param {boolean} isBusy */
function setBusy(isBusy) {
  document.body.classList.toggle("busy", isBusy);
}

/** @param {object} message */
function send(message) {
  if (document.body.classList.contains("busy")) return;
  link.send(message);
  setBusy(true);
}

/**
 * @param {string} id
 * @param {unknown} sources
 * @param {() => Child[]} children
 */
function draw(id, sources, children) {
  const key = JSON.stringify(sources);
  if (drawn.get(id) === key) return;
  drawn.set(id, key);
  const made = children();
  if (made.length !== 1 || made[0] !== part(id).firstChild) fill(part(id), made);
}

/** @param {View} view */
function show(view) {
  if (view.address) {
    location.replace(view.address);
    return;
  }
  const { words, me, asked, turn, language } = view;
  lost = words.lost;
  document.documentElement.lang = language;
  document.body.dataset.stage = view.stage;
  document.body.classList.toggle(
    "asked",
    Boolean((asked && !asked.spend) || (turn && !turn.told && !turn.has_acted)),
  );
  notify(view.refusal);
  setBusy(view.heard < link.sent);
  const own = asked ?? turn ?? view.seats;
  const isWatching =
    ["seated", "screen"].includes(view.stage) && !asked && (!turn || turn.has_acted);
  draw("latest", isWatching && [view.calls, view.throw, view.round], () =>
    isWatching ? latest(view) : [],
  );
  draw("me", [me, view.round], () => (me ? identity(me, view.round) : []));
  draw("stage", [view.stage, language, own, view.refusal && view.heard], () => stage(view));
  draw("order", [view.order, language], () => order(view.order, words));
  draw("log", [view.log, language], () => log(view));
  const cards = me && view.order.length > 0 ? [] : view.party;
  draw("party", [cards, language], () => party(cards, words));
  draw("sheet", [view.sheet, language], () => (view.sheet ? sheet(view.sheet, words) : []));
  const hasSeat = ["waiting", "seated", "screen"].includes(view.stage);
  draw("seat", [hasSeat, language], () => [
    hasSeat && button("quiet", () => send({ says: "leave" }), words.leave),
  ]);
  if (!turn) turnIsOver();
  callAttention(asked?.key ?? (turn ? `turn ${turn.told}` : ""));
}

/** @param {string} what */
function callAttention(what) {
  if (what && what !== wanted) {
    scrollTo(0, 0);
    // A browser allows this only once the page has been touched.
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(80);
  }
  wanted = what;
}

/**
 * @param {View} view
 * @returns {Child[]}
 */
function stage(view) {
  const { words } = view;
  if (view.asked) return question(view.asked, words, send);
  if (view.turn) return ownTurn(view.turn, words, send);
  if (view.stage === "seated" || view.stage === "screen") return [];
  const seats = view.seats.map(({ key, name }) =>
    button("row", () => send({ says: "sit", seat: key }), make("b", "", name)),
  );
  return [make("h1", "", words[view.stage]), ...seats, view.stage === "knock" && knock(view)];
}

/** @param {View} view */
function knock({ words }) {
  const name = make("input", "");
  name.maxLength = LONGEST_NAME;
  name.required = true;
  const form = make(
    "form",
    "choices",
    make("label", "dim", words.name, name),
    make("button", "primary", words.send),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    send({ says: "knock", name: name.value });
  });
  return form;
}
