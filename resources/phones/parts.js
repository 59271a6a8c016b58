// The pieces that the page is made of. Text only ever becomes a text node, never markup.

/** @import { Card, Die, Gauge, Text } from "./view.d.ts" */
/** @typedef {Node | string | false | null | undefined} Child */

const PIPS = ["", "4", "08", "048", "0268", "02468", "023568"];
const STROKES = ["", "/", "×", "✱"];
const MOST_DOTS = 10;

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} classes
 * @param {Child[]} children
 */
export function make(tag, classes, ...children) {
  const element = document.createElement(tag);
  element.className = classes;
  fill(element, children);
  return element;
}

/**
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, children) {
  element.textContent = "";
  for (const child of children) if (child) element.append(child);
}

/** @param {Text} text */
export function rich(text) {
  return text.map(([words, tone]) => {
    const unbroken = words.replace(/ → /g, "\u00a0→\u00a0"); // A change is read as one.
    return tone ? make("span", tone, unbroken) : unbroken;
  });
}

/**
 * @param {string} classes
 * @param {() => void} act
 * @param {Child[]} children
 */
export function button(classes, act, ...children) {
  const element = make("button", classes, ...children);
  element.type = "button";
  element.addEventListener("click", act);
  return element;
}

/**
 * @param {HTMLButtonElement} element
 * @param {boolean} isOn
 */
export function pressed(element, isOn) {
  element.setAttribute("aria-pressed", String(isOn));
  return element;
}

/**
 * @param {Die} shown
 * @param {string} empty What a screen reader says of one with no face yet.
 */
export function die([face, sides, lit, special], empty = "") {
  const look = face === null ? "empty" : lit ? "lit" : "unlit";
  const element = make("span", `die ${look} ${special ? "special" : ""}`);
  element.setAttribute("role", "img");
  element.setAttribute("aria-label", face === null ? empty : String(face));
  if (face !== null && sides === 6) {
    element.classList.add("pips");
    fill(
      element,
      [...PIPS[face]].map((place) => make("i", `at${place}`)),
    );
  } else if (face !== null) {
    element.append(String(face));
  }
  return element;
}

/** @param {Node[]} dice */
export function tray(dice) {
  return make("div", dice.length > 5 ? "tray many" : "tray", ...dice);
}

/** @param {Card} card */
export function portrait(card) {
  if (!card.portrait) return make("span", `portrait ${card.side}`, [...card.name][0]);
  const picture = make("img", "portrait");
  picture.src = card.portrait;
  picture.alt = "";
  return picture;
}

/**
 * The first is health, and has a bar.
 * @param {Gauge[]} tracks
 */
export function gauges(tracks) {
  return make("div", "gauges", ...tracks.map((track, at) => (at ? points(track) : health(track))));
}

/** @param {Gauge} track */
function health({ name, current, full, boxes }) {
  if (boxes.length > 0) {
    const marked = boxes.map((strokes) => make("i", "", STROKES[strokes]));
    return labelled(make("div", "boxes", ...marked), name, current, full);
  }
  const share = full ? Math.max(current / full, 0) : 0;
  const level = make("i", share > 0.5 ? "high" : share > 0.25 ? "middle" : "low");
  level.style.width = `${100 * share}%`;
  return labelled(
    make("div", "health", make("span", "bar", level), `${current}/${full}`),
    name,
    current,
    full,
  );
}

/** @param {Gauge} track */
function points({ name, current, full }) {
  const canBeDots = full <= MOST_DOTS && current >= 0 && current <= full;
  const value = canBeDots ? "●".repeat(current) + "○".repeat(full - current) : `${current}/${full}`;
  return labelled(
    make("div", "points", `${name} `, make("span", "accent", value)),
    name,
    current,
    full,
  );
}

/**
 * @param {HTMLElement} element
 * @param {string} name
 * @param {number} current
 * @param {number} full
 */
function labelled(element, name, current, full) {
  element.setAttribute("role", "img");
  element.setAttribute("aria-label", `${name} ${current}/${full}`);
  return element;
}
