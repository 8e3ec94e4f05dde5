/** The mouse and the finger: drags, taps and double taps. */

/** @import {Card, Pile, Point, Run} from "./types.js" */
/** @import {Board} from "./board.js" */
/** @import {Game} from "./game.js" */
/** @import {Hand} from "./hand.js" */
import { byId } from "./dom.js";
import { distance } from "./layout.js";
import { showNote } from "./message.js";
import { pileOf } from "./piles.js";
import { COLUMNS, fits, HOMES, homeOf, moveTo, PILES, runFrom, WASTE } from "./rules.js";

/** Pixels that a press may wander and still be a tap. */
const SLACK = { mouse: 5, finger: 9 };
const DOUBLE_TAP_MILLISECONDS = 450;
/** How far outside a pile's zone a card's centre may be dropped, in card widths. */
const REACH = 0.75;

/**
 * @typedef {object} Press
 * @property {number} pointer
 * @property {Point} corner The board's, in the window.
 * @property {Point} start
 * @property {Pile} pile
 * @property {Card | null} card
 * @property {Run | null} run What a drag would carry.
 * @property {Point} centre Of the run's deepest card, before the drag.
 * @property {boolean} isDrag
 */

export class Pointer {
  /** @type {Press | null} */
  #press = null;
  #lastTap = { pile: "", at: 0, movedCards: false };
  #releasedAt = Number.NEGATIVE_INFINITY;
  #game;
  #board;
  #hand;

  /**
   * @param {Game} game
   * @param {Board} board
   * @param {Hand} hand
   */
  constructor(game, board, hand) {
    this.#game = game;
    this.#board = board;
    this.#hand = hand;
    const felt = byId("board");
    felt.onpointerdown = (event) => this.#down(event);
    felt.onpointermove = (event) => this.#moved(event);
    felt.onpointerup = (event) => this.#up(event);
    felt.onpointercancel = () => this.#letGo();
    felt.oncontextmenu = (event) => event.preventDefault();
    // Or Chrome takes a quick drag for a fling, and the next tap on a button as stopping it.
    felt.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
    // Enter, or a screen reader, clicks a pile's button with no press before it.
    felt.onclick = (event) => {
      const pile = pileOf(event.target);
      if (pile && event.timeStamp - this.#releasedAt > 400) hand.press(pile);
    };
  }

  /** Call it when the game has changed under the finger. A drag goes on if it still can. */
  keepUp() {
    const held = this.#press?.run;
    const run = held && runFrom(this.#game.position, held.cards[0]);
    if (held && (run?.pile !== held.pile || run.cards.length !== held.cards.length)) this.#letGo();
  }

  /** @param {PointerEvent} event */
  #down(event) {
    if (event.button !== 0 || !event.isPrimary) return;
    if (this.#press) this.#letGo();
    showNote(""); // On a small screen, a long note lies over the cards.
    const { position } = this.#game;
    const { layout } = this.#board;
    const corner = byId("board").getBoundingClientRect();
    const start = { x: event.clientX - corner.x, y: event.clientY - corner.y };
    const pile = PILES.find((each) => !distance(start, layout.zone(position, each)));
    if (!pile) {
      this.#hand.putBack();
      return;
    }
    const spots = layout.spots(position, pile).reverse();
    const touched = (/** @type {Point} */ spot) => distance(start, layout.around([spot]));
    const spot = COLUMNS.includes(pile)
      ? (spots.find((each) => !touched(each)) ?? spots.find((each) => touched(each) < layout.gap))
      : spots[0];
    const card = spot?.card ?? null;
    const run = card && this.#game.canMove ? runFrom(position, card) : null;
    const { x, y } = spot ?? start;
    const centre = { x: x + layout.cardWidth / 2, y: y + layout.cardHeight / 2 };
    this.#press = {
      pointer: event.pointerId,
      corner,
      start,
      pile,
      card,
      run,
      centre,
      isDrag: false,
    };
    byId("board").setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  #moved(event) {
    const press = this.#press;
    if (press?.pointer !== event.pointerId || !press.run) return;
    const by = offset(press, event);
    const slack = event.pointerType === "mouse" ? SLACK.mouse : SLACK.finger;
    if (!press.isDrag && Math.hypot(by.x, by.y) > slack) {
      press.isDrag = true;
      this.#hand.putBack();
    }
    this.#board.cards.carry(press.run.cards, by);
    if (press.isDrag) this.#board.showTarget(this.#target(press, press.run, by));
  }

  /** @param {PointerEvent} event */
  #up(event) {
    this.#releasedAt = event.timeStamp;
    const press = this.#press;
    if (press?.pointer !== event.pointerId) return;
    this.#press = null;
    this.#board.cards.carry([]);
    this.#board.showTarget(null);
    if (press.isDrag && press.run) this.#drop(press, press.run, offset(press, event));
    else this.#tap(press, event.timeStamp);
    this.#board.draw();
  }

  #letGo() {
    this.#press = null;
    this.#board.cards.carry([]);
    this.#board.showTarget(null);
    this.#board.draw();
  }

  /**
   * @param {Press} press
   * @param {number} at
   */
  #tap({ pile, card }, at) {
    const last = this.#lastTap;
    const isDouble = last.pile === pile && at - last.at < DOUBLE_TAP_MILLISECONDS;
    const { moves } = this.#game;
    const hasCardsToSend = pile === WASTE || COLUMNS.includes(pile);
    if (isDouble && hasCardsToSend && !last.movedCards) this.#hand.sendHome(pile);
    else this.#hand.tap(pile, card);
    this.#lastTap = { pile, at, movedCards: this.#game.moves !== moves };
  }

  /**
   * A drop squarely on a pile that cannot take the cards is sent too, to hear why not.
   * @param {Press} press
   * @param {Run} run
   * @param {Point} by
   */
  #drop(press, run, by) {
    this.#lastTap.pile = "";
    const under = [...HOMES, ...COLUMNS].find((pile) => !this.#away(press, by, pile));
    const pile = this.#target(press, run, by) ?? under;
    if (pile && pile !== run.pile) this.#game.play(moveTo(run.cards[0], pile));
  }

  /**
   * The nearest pile within reach that takes the cards, unless they are still over their own.
   * @param {Press} press
   * @param {Run} run
   * @param {Point} by
   */
  #target(press, run, by) {
    const away = (/** @type {Pile} */ pile) => this.#away(press, by, pile);
    if (!away(run.pile)) return null;
    const [nearest] = [...HOMES, ...COLUMNS]
      .filter((pile) => fits(this.#game.position, run, pile))
      .filter((pile) => away(pile) < REACH * this.#board.layout.cardWidth)
      .sort((one, other) => away(one) - away(other));
    return HOMES.includes(nearest) ? homeOf(run.cards[0]) : (nearest ?? null);
  }

  /**
   * @param {Press} press
   * @param {Point} by
   * @param {Pile} pile
   */
  #away({ centre }, by, pile) {
    const zone = this.#board.layout.zone(this.#game.position, pile);
    return distance({ x: centre.x + by.x, y: centre.y + by.y }, zone);
  }
}

/**
 * @param {Press} press
 * @param {PointerEvent} event
 */
const offset = ({ corner, start }, event) => ({
  x: event.clientX - corner.x - start.x,
  y: event.clientY - corner.y - start.y,
});
