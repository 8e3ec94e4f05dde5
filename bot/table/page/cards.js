/** The 52 cards and the places under them. Each card is one element, which glides where it goes. */

/** @import {Card, Move, Pile, Point, Position} from "./types.js" */
/** @import {Layout, Spot} from "./layout.js" */
import { byId, make, wantsMotion } from "./dom.js";
import { distance } from "./layout.js";
import { COLUMNS, cardsOf, HOMES, isSeen, PILES, rankOf, STOCK, suitOf } from "./rules.js";

/** Cells in the last row of the card sheet. */
const [BACK, EMPTY, EMPTY_COLUMN, EMPTY_HOME, RECYCLE, SPENT] = [0, 1, 2, 3, 7, 8];
const LAST_ROW = 4;
const BETWEEN_AUTOMATIC_MOVES = 130;
const BETWEEN_DEALT_CARDS = 22;

/** @typedef {Point & {element: HTMLElement, pile: Pile, layer: number, showsFace: boolean}} Sprite */

export class Cards {
  /** @type {Map<Card, Sprite>} */
  #sprites = new Map();
  #places = new Map(PILES.map((pile) => [pile, make("div", "place")]));
  /** @type {Card[]} */
  #carried = [];
  #topLayer = 0;

  constructor() {
    const root = byId("cards");
    root.append(...this.#places.values());
    for (let index = 0; index < 52; index++) {
      const element = root.appendChild(make("div", "card"));
      this.#sprites.set(`?${index}`, { element, pile: "", layer: 0, showsFace: false, x: 0, y: 0 });
    }
  }

  /**
   * @param {Layout} layout
   * @param {Position} position
   * @param {Move[]} tap The moves that led here, if cards are to fly home one after another.
   */
  draw(layout, position, tap = []) {
    const order = tap.map((move) => move.slice(0, 2));
    this.#rename(position, order);
    this.#drawPlaces(layout, position);
    const wait = (/** @type {Card} */ card) => Math.max(order.lastIndexOf(card), 0);
    this.#drawCards(layout, position, (card) => wait(card) * BETWEEN_AUTOMATIC_MOVES);
  }

  /**
   * Gather the cards on the stock, and deal them out row by row.
   * @param {Layout} layout
   * @param {Position} position
   */
  deal(layout, position) {
    this.#rename(position, []);
    this.#drawPlaces(layout, position);
    const columns = COLUMNS.map((pile) => cardsOf(position, pile));
    const order = COLUMNS.flatMap((_, row) => columns.flatMap((cards) => cards[row] ?? []));
    this.withoutGliding(() => {
      for (const sprite of this.#sprites.values()) {
        Object.assign(sprite, layout.origins[STOCK], { pile: "", showsFace: false });
        sprite.element.style.translate = `${sprite.x}px ${sprite.y}px`;
      }
    });
    this.#drawCards(layout, position, (card) => (order.indexOf(card) + 1) * BETWEEN_DEALT_CARDS);
  }

  /**
   * The uppermost card that is drawn at a point of the window just now, even in flight.
   * @param {Point} point
   * @param {number} slack Pixels by which the point may miss it.
   */
  shownAt(point, slack) {
    const there = [...this.#sprites].filter(
      ([, { element }]) => distance(point, element.getBoundingClientRect()) <= slack,
    );
    return there.sort(([, one], [, other]) => other.layer - one.layer)[0]?.[0];
  }

  /** Wait until no card is on its way anywhere. */
  async atRest() {
    const flights = byId("cards").getAnimations({ subtree: true });
    await Promise.allSettled(flights.map((flight) => flight.finished));
  }

  /** @param {() => void} change */
  withoutGliding(change) {
    const root = byId("cards");
    root.classList.add("still");
    change();
    root.getBoundingClientRect(); // Has the browser apply the change now.
    root.classList.remove("still");
  }

  /**
   * Hold `cards` this far from where they lie. With none, the next `draw` puts them down.
   * @param {Card[]} cards
   * @param {Point} by
   */
  carry(cards, by = { x: 0, y: 0 }) {
    const isPickingUp = cards !== this.#carried;
    if (isPickingUp) {
      for (const [card, { element }] of this.#sprites) {
        element.classList.toggle("carried", cards.includes(card));
      }
    }
    this.#carried = cards;
    for (const card of cards) {
      const sprite = this.#sprite(card);
      if (isPickingUp) this.#setLayer(sprite, this.#topLayer + 1);
      sprite.element.style.translate = `${sprite.x + by.x}px ${sprite.y + by.y}px`;
    }
  }

  /** @param {Card[]} cards */
  shake(cards) {
    if (!wantsMotion()) return;
    const frames = { rotate: ["0deg", "-4deg", "4deg", "-2deg", "0deg"] };
    for (const card of cards) this.#sprites.get(card)?.element.animate(frames, 260);
  }

  /** @param {Card} card */
  #sprite(card) {
    return /** @type {Sprite} */ (this.#sprites.get(card));
  }

  /**
   * Hand the element of each card that has gone, mostly a stand-in, to one that has appeared.
   * @param {Position} position
   * @param {Card[]} order
   */
  #rename(position, order) {
    const present = PILES.flatMap((pile) => cardsOf(position, pile));
    const gone = [...this.#sprites.keys()].filter((card) => !present.includes(card));
    const appeared = present.filter((card) => !this.#sprites.has(card));
    const handOver = (/** @type {Card} */ from, /** @type {Card} */ to) => {
      this.#sprites.set(to, this.#sprite(from)).delete(from);
      gone.splice(gone.indexOf(from), 1);
    };
    const talon = [...position.waste, ...position.stock];
    const unmatched = appeared.filter((card) => {
      const column = COLUMNS.findIndex((pile) => cardsOf(position, pile).includes(card));
      const standIn =
        column < 0
          ? `?stock.${talon.length - talon.indexOf(card)}`
          : `?${column}.${cardsOf(position, COLUMNS[column]).indexOf(card)}`;
      if (!gone.includes(standIn)) return true;
      handOver(standIn, card);
      return false;
    });
    // These went home as soon as they were turned up, the uppermost first.
    unmatched.sort((one, other) => order.indexOf(one) - order.indexOf(other));
    gone.sort((one, other) => this.#sprite(other).layer - this.#sprite(one).layer);
    for (const card of unmatched) handOver(gone[0], card);
  }

  /**
   * @param {Layout} layout
   * @param {Position} position
   */
  #drawPlaces(layout, position) {
    const canRecycle = position.waste.length > 0 && position.recycles !== 0;
    for (const [pile, element] of this.#places) {
      let cell = COLUMNS.includes(pile) ? EMPTY_COLUMN : EMPTY;
      if (HOMES.includes(pile)) cell = EMPTY_HOME + suitOf(pile);
      if (pile === STOCK) cell = canRecycle ? RECYCLE : SPENT;
      showCell(element, cell, LAST_ROW);
      element.style.translate = `${layout.origins[pile].x}px ${layout.origins[pile].y}px`;
    }
  }

  /**
   * @param {Layout} layout
   * @param {Position} position
   * @param {(card: Card) => number} delayOf
   */
  #drawCards(layout, position, delayOf) {
    for (const pile of PILES) {
      let beneath = 0;
      for (const spot of layout.spots(position, pile)) {
        const sprite = this.#sprite(spot.card);
        const isLeaving = sprite.pile !== pile;
        if (isLeaving) sprite.element.style.setProperty("--wait", `${delayOf(spot.card)}ms`);
        else if (sprite.y !== spot.y) sprite.element.style.removeProperty("--wait");
        // A card that changes piles passes over all the others.
        this.#setLayer(
          sprite,
          Math.max(isLeaving ? this.#topLayer + 1 : sprite.layer, beneath + 1),
        );
        beneath = sprite.layer;
        this.#drawCard(sprite, spot, pile);
      }
    }
  }

  /**
   * @param {Sprite} sprite
   * @param {Spot} spot
   * @param {Pile} pile
   */
  #drawCard(sprite, { card, x, y, faceUp, buried }, pile) {
    const { element } = sprite;
    const showsFace = faceUp && isSeen(card);
    if (showsFace !== sprite.showsFace && sprite.pile && wantsMotion()) {
      element.animate({ scale: ["0.1 1.04", "1"] }, { duration: 160, easing: "ease-out" });
    }
    if (showsFace) showCell(element, rankOf(card) - 1, suitOf(card));
    else showCell(element, BACK, LAST_ROW);
    Object.assign(sprite, { x, y, pile, showsFace });
    element.dataset.card = showsFace ? card : "";
    element.classList.toggle("buried", buried);
    if (!this.#carried.includes(card)) element.style.translate = `${x}px ${y}px`;
  }

  /**
   * @param {Sprite} sprite
   * @param {number} layer
   */
  #setLayer(sprite, layer) {
    sprite.layer = layer;
    sprite.element.style.zIndex = String(layer);
    this.#topLayer = Math.max(this.#topLayer, layer);
  }
}

/**
 * @param {HTMLElement} element
 * @param {number} column
 * @param {number} row
 */
function showCell(element, column, row) {
  element.style.backgroundPosition = `${(100 * column) / 12}% ${(100 * row) / LAST_ROW}%`;
}
