// What everyone at the table sees, and the player's own sheet.

import { button, die, gauges, make, portrait, rich, tray } from "./parts.js";

/** @import { Card, Send, Sheet, View, Words } from "./view.d.ts" */

/**
 * @param {Card} card
 * @param {string} below
 */
export function identity(card, below) {
  const lines = [make("strong", "", card.name), make("small", "", below)];
  const states = card.states && make("small", "accent states", card.states);
  return [portrait(card), make("div", "who", ...lines), gauges(card.tracks), states];
}

/**
 * On the player's turn it keeps to a line or two, to leave room for what they will do.
 * @param {View} view
 * @param {boolean} isBrief
 * @param {Send} send
 */
export function latest({ calls, verdict, throws, offers, round, me }, isBrief, send) {
  const thrown = throws.map(({ title, dice, result }) =>
    make(
      "div",
      "throw",
      make("p", "title", ...rich(title)),
      dice.length > 0 && tray(dice.map((each) => die(each))),
      make("p", "result", ...rich(result)),
    ),
  );
  return [
    !me && round && make("h1", "", round),
    ...calls.map((call) => make("p", "call", call)),
    verdict.length > 0 && make("p", "asks verdict", ...rich(verdict)),
    ...(isBrief ? [] : thrown),
    ...offers.map(({ key, name }) =>
      button("", () => send({ says: "declare", ability: key }), name),
    ),
  ];
}

/** @param {View} view */
export function order({ order: cards, more, words }) {
  const rows = cards.map((card) => {
    const [health] = card.tracks;
    const detail = card.detail || (health ? `${health.current}/${health.full}` : "");
    const states = card.states && make("small", "accent", card.states);
    return make(
      "li",
      `row ${card.mark}`,
      portrait(card),
      make("div", "who", make("b", "", card.name), states),
      make("small", "", [detail, words[card.mark]].filter(Boolean).join(" · ")),
    );
  });
  return [...titled(words.order, rows), more && make("p", "dim", more)];
}

/**
 * @param {Card[]} cards
 * @param {Words} words
 */
export function party(cards, words) {
  return titled(
    words.party,
    cards.map((card) => make("li", "row", ...identity(card, card.detail))),
  );
}

/**
 * @param {string} digest
 * @param {Words} words
 */
export function picture(digest, words) {
  const image = make("img", "");
  image.src = digest;
  image.alt = words.picture;
  return image;
}

/** @param {View} view */
export function clues({ clues: found, words }) {
  return titled(
    words.clues,
    found.map((clue) => make("li", "entry clue", clue)),
  );
}

/** @param {View} view */
export function log({ log: entries, words }) {
  const lines = entries.map(({ headline, detail }) =>
    make("li", "entry", make("div", "", ...rich(headline)), make("small", "", ...rich(detail))),
  );
  return titled(words.log, lines);
}

/**
 * @param {Sheet} own
 * @param {Words} words
 */
export function sheet({ ratings, sections }, words) {
  const tiles = ratings.map(([name, value]) =>
    make("div", "", make("small", "", name), make("b", "", value)),
  );
  return [
    make("h2", "", words.sheet),
    make("div", "ratings", ...tiles),
    ...sections.map(([title, text]) => make("p", "entry", make("small", "", title), ...rich(text))),
  ];
}

/**
 * @param {string} title
 * @param {Node[]} items
 */
function titled(title, items) {
  return items.length > 0 ? [make("h2", "", title), make("ol", "", ...items)] : [];
}
