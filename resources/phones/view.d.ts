// What the tracker sends. It mirrors gm_tracker/phones/view.py, and a test holds them together.

export type Text = [text: string, tone: string | null][];
export type Die = [face: number | null, sides: number, lit: boolean, special: boolean];
export type Words = Record<string, string>;
export type Send = (message: object) => void;

export interface Choice {
  key: string;
  name: string;
  detail: string;
}

export interface Gauge {
  name: string;
  current: number;
  full: number;
}

export interface Card {
  name: string;
  side: string;
  portrait: string;
  tracks: Gauge[];
  states: string;
  mark: string;
  detail: string;
}

export interface Asked {
  key: string;
  heading: Text;
  text: Text;
  note: string;
  dice: Die[];
  spend: string;
  keeping: string;
  decline: string;
  picked: number[] | null;
  is_waiting: boolean;
}

export interface AbilityChoice {
  key: string;
  name: string;
  detail: string;
  targets: string[];
  takes_several: boolean;
}

export interface Turn {
  abilities: AbilityChoice[];
  targets: Choice[];
  told: string;
  has_acted: boolean;
}

export interface Entry {
  headline: Text;
  detail: Text;
}

export interface Throw {
  title: Text;
  dice: Die[];
  result: Text;
}

export interface Sheet {
  ratings: [name: string, value: string][];
  sections: [title: string, text: Text][];
}

export interface View {
  stage: "closed" | "knock" | "pick" | "waiting" | "seated" | "screen";
  language: string;
  words: Words;
  token: string;
  heard: number;
  refusal: string;
  address: string;
  seats: Choice[];
  me: Card | null;
  asked: Asked | null;
  turn: Turn | null;
  sheet: Sheet | null;
  round: string;
  order: Card[];
  party: Card[];
  calls: string[];
  throw: Throw | null;
  log: Entry[];
}
