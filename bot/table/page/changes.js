/** What a screen reader is told of the cards that an action has changed. */

/** @import {GameView, Pile} from "./types.js" */
import { describe } from "./piles.js";
import { DRAW, PILES, STOCK, WASTE, withStandIns } from "./rules.js";
import { inWords, say } from "./words.js";

/**
 * After the player's own move, whose words name the cards that moved but not those uncovered.
 * @param {GameView} before
 * @param {GameView} after
 */
export function uncovered(before, after) {
  const { up, down, draw } = after.position;
  const turnedUp = up
    .filter((cards, at) => cards.length && down[at].length < before.position.down[at].length)
    .map(([card]) => say("turnedUp", { card: inWords(card) }));
  const isToldAlready = draw === 1 && after.lastTap.join() === DRAW;
  return [...turnedUp, isToldAlready ? "" : changedPiles(before, after, [WASTE])].join(" ");
}

/**
 * Each pile that is not as it was, as after Undo.
 * @param {GameView} before
 * @param {GameView} after
 * @param {Pile[]} piles
 */
export function changedPiles(before, after, piles = PILES.filter((pile) => pile !== STOCK)) {
  const [was, is] = [before, after].map(({ position }) =>
    piles.map((pile) => describe(withStandIns(position), pile, "")),
  );
  return is.filter((text, at) => text !== was[at]).join(" ");
}
