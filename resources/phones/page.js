// Draws each view that the tracker sends, and sends back what the player taps. It holds no rule.
// Televisions up to 2021 have Chromium 79, so the page keeps to the syntax of 2019.

import { link } from "./link.js";
import { recall, remember } from "./memory.js";
import { button, fill, make } from "./parts.js";
import { nothingIsAsked, question } from "./question.js";
import { leaving, seating } from "./seat.js";
import { clues, identity, latest, log, order, party, picture, sheet } from "./table.js";
import { ownTurn, turnIsOver } from "./turn.js";

/** @import { View } from "./view.d.ts" */
/** @import { Child } from "./parts.js" */

// The second half of a double tap must not land on what the first has brought.
const BETWEEN_TAPS = 450;
const MOST_REMEMBERED = 2000;

/** What each part was last drawn from, so that one which has not changed is left alone. */
const drawn = new Map();
const { body } = document;
let wanted = "";
let settling = 0;

const post = link(show, (hasNoSocket) => {
  if (body.dataset.stage === "off") return;
  notify((hasNoSocket ? body.dataset.noSocket : body.dataset.lost) || "");
  body.classList.add("stale");
});
part("too-old").remove();

/** @param {string} id */
function part(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} text */
function notify(text) {
  if (part("notice").textContent !== text) part("notice").textContent = text;
  part("notice").hidden = !text;
}

/** @param {object} message */
function send(message) {
  if (body.matches(".busy, .stale, .settling")) return;
  post(message);
  body.classList.add("busy", "settling");
  clearTimeout(settling);
  settling = setTimeout(() => body.classList.remove("settling"), BETWEEN_TAPS);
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
  const made = children().filter(Boolean);
  if (made.length !== 1 || made[0] !== part(id).firstChild) fill(part(id), made);
}

/**
 * @param {View} view
 * @param {boolean} isBehind
 */
function show(view, isBehind) {
  if (view.address) {
    location.replace(view.address);
    return;
  }
  const { words, me, asked, turn, language } = view;
  const isDue = Boolean(turn && turn.heading && !turn.has_acted);
  document.documentElement.lang = language;
  document.documentElement.className = view.stage;
  body.dataset.stage = view.stage;
  body.classList.toggle("asked", Boolean((asked && !asked.spend) || (isDue && turn && !turn.told)));
  body.classList.toggle("busy", isBehind);
  body.classList.remove("stale");
  notify(view.refusal);
  draw("me", [me, view.round], () => (me ? identity(me, view.round) : []));
  draw("news", [view.news, view.standing], () => news(view));
  const isWatching = ["seated", "screen"].includes(view.stage) && !asked;
  const seen = [view.calls, view.verdict, view.throws, view.offers, view.round, isDue];
  draw("latest", isWatching && seen, () => (isWatching ? latest(view, isDue, send) : []));
  const own = asked || turn || view.seats;
  draw("stage", [view.stage, language, own, view.refusal && view.heard], () => stage(view));
  draw("order", [view.order, view.more, language], () => order(view));
  const shown = asked ? "" : view.picture;
  body.classList.toggle("pictured", Boolean(shown));
  draw("picture", [shown, language], () => (shown ? [picture(shown, words)] : []));
  draw("clues", [view.clues, language], () => clues(view));
  draw("log", [view.log, language], () => log(view));
  const cards = me && view.order.length > 0 ? [] : view.party;
  draw("party", [cards, language], () => party(cards, words));
  draw("sheet", [view.sheet, language], () => (view.sheet ? sheet(view.sheet, words) : []));
  const hasSeat = ["waiting", "seated", "screen"].includes(view.stage);
  draw("seat", [hasSeat, language], () => (hasSeat ? leaving(view, send) : []));
  if (!turn) turnIsOver();
  if (!asked) nothingIsAsked();
  callAttention(asked ? asked.key : turn && turn.heading ? `turn ${turn.told}` : "");
}

/** @param {View} view */
function news({ news: item, standing, words }) {
  const said = standing && make("p", "call", standing);
  if (!item || recall("read").includes(item.key)) return [said];
  const read = () => {
    remember("read", `${item.key} ${recall("read")}`.slice(0, MOST_REMEMBERED));
    fill(part("news"), [said]);
  };
  return [said, make("div", "call news", make("p", "", item.name), button("", read, words.ok))];
}

/** @param {string} what */
function callAttention(what) {
  if (what && what !== wanted) {
    scrollTo(0, 0);
    // A browser allows this only once the page has been touched.
    const { userActivation } = navigator;
    if (userActivation && userActivation.hasBeenActive && navigator.vibrate) navigator.vibrate(80);
  }
  wanted = what;
}

/**
 * @param {View} view
 * @returns {Child[]}
 */
function stage(view) {
  if (view.asked) return question(view.asked, view.words, send);
  if (view.turn) return ownTurn(view.turn, view.words, send);
  return view.stage === "seated" || view.stage === "screen" ? [] : seating(view, send);
}
