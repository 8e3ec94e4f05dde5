/** A clear button over each pile, which is what a keyboard and a screen reader play with. */

/** @import {Felt, Pile, Position} from "./types.js" */
/** @import {Layout} from "./layout.js" */
import { byId, fit, make } from "./dom.js";
import { COLUMNS, cardsOf, PILES, STOCK, WASTE } from "./rules.js";
import { inWords, say } from "./words.js";

export class Piles {
  #buttons = new Map(PILES.map((pile) => [pile, make("button", "pile")]));

  constructor() {
    for (const [pile, button] of this.#buttons) {
      button.dataset.pile = pile;
      button.tabIndex = pile === STOCK ? 0 : -1;
      // Tab stops once on the table, at the pile that was last in focus.
      button.onfocus = () => {
        for (const each of this.#buttons.values()) each.tabIndex = each === button ? 0 : -1;
      };
      byId("piles").append(button);
    }
  }

  /**
   * @param {Layout} layout
   * @param {Position} position
   * @param {Felt} felt
   * @param {Pile | undefined} chosen
   */
  draw(layout, position, { drawLabel, recycleCost }, chosen) {
    for (const [pile, button] of this.#buttons) {
      fit(button, layout.outline(position, pile));
      button.ariaLabel = describe(position, pile, drawLabel);
      if (pile === STOCK) button.dataset.badge = String(position.stock.length || recycleCost);
      else button.ariaPressed = String(pile === chosen);
    }
  }

  /** @param {Pile} pile */
  focus(pile) {
    this.#buttons.get(pile)?.focus();
  }
}

/**
 * The pile whose button this is, if it is one.
 * @param {EventTarget | null} target
 */
export const pileOf = (target) => (target instanceof HTMLElement ? target.dataset.pile : undefined);

/**
 * @param {Position} position
 * @param {Pile} pile
 * @param {string} drawLabel
 */
export function describe(position, pile, drawLabel) {
  const cards = cardsOf(position, pile);
  if (pile === STOCK) {
    const isSpent = !cards.length && (!position.waste.length || position.recycles === 0);
    return isSpent ? say("stockSpent") : say("stock", { count: cards.length, action: drawLabel });
  }
  if (pile === WASTE) {
    const topFirst = cards.slice(-position.draw).reverse();
    return cards.length ? say("waste", { cards: inWords(...topFirst) }) : say("wasteEmpty");
  }
  if (!COLUMNS.includes(pile)) {
    const top = cards.at(-1);
    return say(top ? "home" : "homeEmpty", { card: inWords(top ?? `A${pile[1]}`) });
  }
  if (!cards.length) return say("columnEmpty", { column: pile });
  const count = position.down[COLUMNS.indexOf(pile)].length;
  const fields = { column: pile, cards: inWords(...cards.slice(count)), count };
  return say(count ? "columnWithDown" : "column", fields);
}
