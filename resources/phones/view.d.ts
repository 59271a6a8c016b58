// What the tracker sends. It mirrors gm_tracker/players/phones/view.py, and a test holds them together.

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
  boxes: number[];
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

export interface Toggle {
  key: string;
  name: string;
  detail: string;
  is_on: boolean;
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
  toggles: Toggle[];
}

export interface AbilityChoice {
  key: string;
  name: string;
  detail: string;
  targets: string[];
  takes_several: boolean;
  lists: Choice[][];
}

export interface Turn {
  heading: string;
  abilities: AbilityChoice[];
  targets: Choice[];
  told: string;
  has_acted: boolean;
  description: string;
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
  stage: "off" | "closed" | "knock" | "pick" | "waiting" | "seated" | "screen";
  language: string;
  words: Words;
  token: string;
  heard: number;
  refusal: string;
  news: Choice | null;
  standing: string;
  phone: string;
  address: string;
  seats: Choice[];
  me: Card | null;
  asked: Asked | null;
  turn: Turn | null;
  offers: Choice[];
  sheet: Sheet | null;
  round: string;
  order: Card[];
  more: string;
  party: Card[];
  calls: string[];
  verdict: Text;
  throws: Throw[];
  log: Entry[];
  picture: string;
  clues: string[];
}
