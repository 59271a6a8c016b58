// The player's own turn: with what, on whom, and how.

import { button, fill, make, pressed } from "./parts.js";

/** @import { Send, Turn, Words } from "./view.d.ts" */

const LONGEST_DESCRIPTION = 300;

let ability = "";
/** @type {string[]} */
let targets = [];
// One for good, so that a new view takes neither its text nor the keyboard.
const description = make("textarea", "");
description.maxLength = LONGEST_DESCRIPTION;
const heading = make("h1", "accent");
const choices = make("div", "choices");
const bottom = make("div", "bottom");
const form = make("div", "turn", heading, choices, description, bottom);
let wasTold = false;

/** Once the GM has taken it up, its description is not for the next turn. */
export function turnIsOver() {
  if (wasTold) description.value = "";
  wasTold = false;
}

/**
 * @param {Turn} turn
 * @param {Words} words
 * @param {Send} send
 */
export function ownTurn(turn, words, send) {
  heading.textContent = words.turn;
  description.placeholder = words.describe;
  description.setAttribute("aria-label", words.describe);
  wasTold = Boolean(turn.told);
  description.hidden = wasTold;
  form.classList.toggle("told", wasTold);
  if (wasTold) {
    fill(choices, [make("p", "asks", turn.told)]);
    fill(bottom, [button("", () => send({ says: "retract" }), words.change)]);
  } else {
    draw(turn, words, send);
  }
  return [form];
}

/**
 * @param {Turn} turn
 * @param {Words} words
 * @param {Send} send
 */
function draw(turn, words, send) {
  const chosen = turn.abilities.find((each) => each.key === ability) ?? turn.abilities[0];
  const offered = turn.targets.filter((each) => chosen.targets.includes(each.key));
  targets = targets
    .filter((key) => chosen.targets.includes(key))
    .slice(chosen.takes_several ? 0 : -1);
  /** @param {() => void} change */
  const then = (change) => () => {
    change();
    draw(turn, words, send);
  };
  const chips = turn.abilities.map((each) => {
    const choose = then(() => {
      ability = each.key;
    });
    return pressed(button("chip", choose, each.name), each === chosen);
  });
  const rows = offered.map(({ key, name, detail }) => {
    const isOn = targets.includes(key);
    const choose = then(() => {
      targets =
        isOn && chosen.takes_several ? targets.filter((each) => each !== key) : [...targets, key];
    });
    return pressed(button("row", choose, make("b", "", name), make("small", "", detail)), isOn);
  });
  const declare = () =>
    send({ says: "declare", ability: chosen.key, targets, description: description.value });
  const tell = button("primary", declare, words.tell);
  tell.disabled = offered.length > 0 && targets.length === 0;
  fill(choices, [
    make("h2", "", words.with),
    make("div", "chips", ...chips),
    rows.length > 0 && make("h2", "", words.target),
    ...rows,
  ]);
  fill(bottom, [tell]);
}
