// A question for this player: faces to enter, or a second chance.

import { recall, remember } from "./memory.js";
import { button, die, fill, make, pressed, rich, tray } from "./parts.js";

/** @import { Asked, Send, Words } from "./view.d.ts" */

/**
 * What has been tapped belongs to one question. It outlasts a reload, and a change to its dice.
 * @returns {{ question: string, faces: number[] }}
 */
function entered() {
  return JSON.parse(recall("entered") || '{"question": "", "faces": []}');
}

/** Whether faces were being tapped for the question that was drawn last. */
let wasTapping = false;

export function nothingIsAsked() {
  wasTapping = false;
}

/**
 * @param {Asked} asked
 * @param {Words} words
 * @param {Send} send
 */
export function question(asked, words, send) {
  return [
    make("h1", "", ...rich(asked.heading)),
    asked.text.length > 0 && make("p", "asks", ...rich(asked.text)),
    asked.note && make("p", "dim", asked.note),
    ...(asked.spend ? chance(asked, send) : pad(asked, words, send)),
  ];
}

/**
 * @param {Asked} asked
 * @param {Words} words
 * @param {Send} send
 */
function pad(asked, words, send) {
  const places = asked.dice.filter(([face]) => face === null);
  const before = entered();
  const isSame = before.question === asked.key;
  const faces = isSame ? before.faces.slice(0, places.length) : [];
  // Otherwise the taps that were on their way would go into this roll.
  let isInterrupted = wasTapping && !isSame;
  /** @param {object} message */
  const answer = (message) => {
    wasTapping = false;
    send({ ...message, question: asked.key });
  };
  /** @param {() => void} change */
  const then = (change) => () => {
    change();
    draw();
  };
  const goOn = then(() => {
    isInterrupted = false;
  });
  const warning = make(
    "div",
    "call news",
    make("p", "", words.another),
    button("", goOn, words.ok),
  );
  const toggles = asked.toggles.map(({ key, name, is_on }) =>
    pressed(
      button("chip", () => send({ says: "use", question: asked.key, toggle: key }), name),
      is_on,
    ),
  );
  const table = make("div", "");
  const sides = Math.max(...places.map((place) => place[1]));
  const keys = Array.from({ length: sides }, (_, at) =>
    button(
      "key",
      then(() => faces.push(at + 1)),
      die([at + 1, sides, true, false]),
    ),
  );
  const erase = button(
    "",
    then(() => faces.pop()),
    words.erase,
  );
  const thrown = button("", () => answer({ says: "throw" }), words.throw);
  const submit = button("primary", () => answer({ says: "faces", faces }), words.send);

  function draw() {
    remember("entered", JSON.stringify({ question: asked.key, faces }));
    wasTapping = faces.length > 0;
    const left = [...faces];
    const dice = asked.dice.map(([face, ...rest]) =>
      die([face || left.shift() || null, ...rest], words.empty),
    );
    fill(table, [
      isInterrupted && warning,
      tray(dice),
      toggles.length > 0 && make("div", "chips", ...toggles),
    ]);
    submit.disabled = faces.length < places.length;
    erase.disabled = faces.length === 0;
    thrown.disabled = faces.length > 0 || isInterrupted;
    for (const key of keys) key.disabled = !submit.disabled || isInterrupted;
  }

  draw();
  const keypad = make("div", sides > 6 ? "pad wide" : "pad", ...keys);
  return [table, make("div", "bottom", keypad, make("div", "pair", erase, thrown), submit)];
}

/**
 * @param {Asked} asked
 * @param {Send} send
 */
function chance(asked, send) {
  const picked = new Set(asked.picked);
  const table = make("div", "");
  const spend = button("primary", () =>
    send({ says: "spend", question: asked.key, picked: [...picked] }),
  );
  const stand = () => send({ says: "stand", question: asked.key });

  function draw() {
    const dice = asked.dice.map(([face, sides, lit, special], at) => {
      if (asked.picked === null) return die([face, sides, lit, special]);
      const toggle = () => {
        if (!picked.delete(at)) picked.add(at);
        draw();
      };
      const key = button("key", toggle, die([face, sides, true, special]));
      key.disabled = asked.is_waiting;
      return pressed(key, picked.has(at));
    });
    fill(table, [tray(dice)]);
    const kept = asked.dice.filter((_, at) => !picked.has(at)).map(([face]) => face);
    const keeps = asked.picked !== null && kept.length > 0 && asked.keeping;
    fill(spend, [keeps ? keeps.replace("{kept}", kept.join(", ")) : asked.spend]);
    spend.disabled = asked.is_waiting || (asked.picked !== null && picked.size === 0);
  }

  draw();
  return [table, spend, asked.decline && button("", stand, asked.decline)];
}
