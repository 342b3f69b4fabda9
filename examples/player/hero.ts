import { makeBody, type Body } from './physics.js';

export interface Hit {
  damage: number;
  /** The way it knocks the player: -1 or 1. */
  direction: number;
}

export interface Hero {
  body: Body;
  /** The arrow keys: -1, 0 or 1. */
  inputX: number;
  facing: number;
  hp: number;
  /** From 1 down to 0 during the fade before a respawn. */
  opacity: number;
  /** How many sword blows have landed, and how many spells have gone off. */
  strikes: number;
  spells: number;
}

/* eslint-disable @typescript-eslint/no-invalid-void-type -- An event without a payload is `void`. */
export interface Events {
  jump: void;
  dash: void;
  /** The attack key, which the form turns into `slash` or `spell`. */
  use: void;
  slash: void;
  spell: void;
  transform: void;
  hit: Hit;
}

export const FULL_HEALTH = 3;

export function makeHero(): Hero {
  return {
    body: makeBody(),
    inputX: 0,
    facing: 1,
    hp: FULL_HEALTH,
    opacity: 1,
    strikes: 0,
    spells: 0,
  };
}
