// What the player asks the GM for: with what, on whom, and how.

import { button, fill, make, pressed } from "./parts.js";

/** @import { AbilityChoice, Send, Turn, Words } from "./view.d.ts" */

const LONGEST_DESCRIPTION = 300;

let ability = "";
/** @type {string[]} */
let targets = [];
/** @type {string[]} */
let chosen = [];
// One for good, so that a new view takes neither its text nor the keyboard.
const description = make("textarea", "");
description.maxLength = LONGEST_DESCRIPTION;
const heading = make("h1", "accent");
const choices = make("div", "choices");
const bottom = make("div", "bottom");
const form = make("div", "turn", heading, choices, description, bottom);
let wasTold = false;
/** The words of a cancelled request come back once, and may then be changed. */
let givenBack = "";
/** Out of turn, the form stays folded until it is asked for. */
let isUnfolded = false;

/** Once the GM has dealt with it, its description is not for the next. */
export function turnIsOver() {
  if (wasTold) {
    description.value = "";
    isUnfolded = false;
  }
  wasTold = false;
}

/**
 * @param {Turn} turn
 * @param {Words} words
 * @param {Send} send
 */
export function ownTurn(turn, words, send) {
  if (!turn.told) turnIsOver();
  wasTold = Boolean(turn.told);
  const cancelled = wasTold ? "" : turn.description;
  if (cancelled && cancelled !== givenBack) description.value = cancelled;
  givenBack = cancelled;
  const isOpen = !wasTold && (isUnfolded || Boolean(turn.heading && !turn.has_acted));
  heading.textContent = turn.heading;
  description.placeholder = words.describe;
  description.setAttribute("aria-label", words.describe);
  description.hidden = !isOpen;
  form.classList.toggle("told", !isOpen);
  const retract = () => {
    wasTold = false;
    isUnfolded = true;
    description.value = turn.description;
    send({ says: "retract" });
  };
  const unfold = () => {
    isUnfolded = true;
    ownTurn(turn, words, send);
  };
  if (isOpen) {
    draw(turn, words, send);
  } else {
    fill(choices, [wasTold && make("p", "asks", turn.told)]);
    fill(bottom, [wasTold ? button("", retract, words.change) : button("", unfold, words.ask)]);
  }
  return [form];
}

/**
 * @param {Turn} turn
 * @param {Words} words
 * @param {Send} send
 */
function draw(turn, words, send) {
  const used = turn.abilities.find((each) => each.key === ability) || turn.abilities[0];
  const offered = turn.targets.filter((each) => used.targets.includes(each.key));
  targets = targets.filter((key) => used.targets.includes(key)).slice(used.takes_several ? 0 : -1);
  if (offered.length === 1 && !used.takes_several) targets = [offered[0].key];
  /** @param {() => void} change */
  const then = (change) => () => {
    change();
    draw(turn, words, send);
  };
  const chips = turn.abilities.map((each) => {
    const choose = then(() => {
      ability = each.key;
    });
    return pressed(button("chip", choose, each.name), each === used);
  });
  const rows = offered.map(({ key, name, detail }) => {
    const isOn = targets.includes(key);
    const choose = then(() => {
      targets =
        isOn && used.takes_several ? targets.filter((each) => each !== key) : [...targets, key];
    });
    return pressed(button("target", choose, make("b", "", name), make("small", "", detail)), isOn);
  });
  const declare = () =>
    send({ says: "declare", ability: used.key, targets, chosen, description: description.value });
  const tell = button("primary", declare, words.tell);
  tell.disabled = offered.length > 0 && targets.length === 0;
  fill(choices, [
    make("h2", "", words.with),
    make("div", "chips", ...chips),
    used.detail && make("p", "dim", used.detail),
    ...lists(used),
    rows.length > 0 && make("h2", "", words.target),
    rows.length > 0 && make("div", "pair", ...rows),
  ]);
  const fold = () => {
    isUnfolded = false;
    ownTurn(turn, words, send);
  };
  fill(bottom, [isUnfolded && !turn.heading && button("", fold, words.close), tell]);
}

/** @param {AbilityChoice} used */
function lists(used) {
  const places = used.lists.map((traits, at) => traits.findIndex(({ key }) => key === chosen[at]));
  chosen = used.lists.map((traits, at) => traits[Math.max(places[at], 0)].key);
  return used.lists.map((traits, at) => {
    const list = make("select", "", ...traits.map(({ name }) => make("option", "", name)));
    list.setAttribute("aria-label", `${used.name} ${at + 1}`);
    list.selectedIndex = Math.max(places[at], 0);
    list.addEventListener("change", () => {
      chosen[at] = traits[list.selectedIndex].key;
    });
    return list;
  });
}
