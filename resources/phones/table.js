// What everyone at the table sees, and the player's own sheet.

import { die, gauges, make, portrait, rich, tray } from "./parts.js";

/** @import { Card, Sheet, View, Words } from "./view.d.ts" */

/**
 * @param {Card} card
 * @param {string} below
 */
export function identity(card, below) {
  const lines = [make("strong", "", card.name), make("small", "", below)];
  const states = card.states && make("small", "accent", card.states);
  return [portrait(card), make("div", "who", ...lines, states), gauges(card.tracks)];
}

/** @param {View} view */
export function latest({ calls, throw: last, round, me, words }) {
  return [
    !me && make("h1", "", round || words.party),
    ...calls.map((call) => make("p", "call", call)),
    last && make("p", "asks", ...rich(last.title)),
    last && last.dice.length > 0 && tray(last.dice.map((each) => die(each))),
    last && make("p", "result", ...rich(last.result)),
  ];
}

/**
 * @param {Card[]} cards
 * @param {Words} words
 */
export function order(cards, words) {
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
  return titled(words.order, rows);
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
