/** Playing in two steps, by taps or by keys: choose a pile, then where its cards go. */

/** @import {Card, Pile, Run} from "./types.js" */
/** @import {Board} from "./board.js" */
/** @import {Game} from "./game.js" */
import { speak } from "./message.js";
import { DRAW, homeOf, liftable, moveTo, play, runFrom, STOCK, WASTE } from "./rules.js";
import { inWords, say } from "./words.js";

export class Hand {
  #game;
  #board;

  /**
   * @param {Game} game
   * @param {Board} board
   */
  constructor(game, board) {
    this.#game = game;
    this.#board = board;
  }

  /**
   * A press on a pile's button. The same pile twice sends its card home, as in chat.
   * @param {Pile} pile
   */
  press(pile) {
    const { chosen } = this.#board;
    if (pile === STOCK) this.#game.play(DRAW);
    else if (chosen?.pile === pile) this.sendHome(pile);
    else if (!chosen || pile === WASTE) this.#pickUp(pile, null);
    else if (!this.#move(chosen.pile, pile)) this.#askWhyNot(chosen, pile);
  }

  /**
   * A tap on a pile. Where the chosen cards cannot go, it is taken as a change of mind.
   * @param {Pile} pile
   * @param {Card | null} card The one under the finger.
   */
  tap(pile, card) {
    const { chosen } = this.#board;
    const run = card && runFrom(this.#game.position, card);
    if (pile === STOCK) this.#game.play(DRAW);
    else if (!chosen) this.#pickUp(pile, card);
    else if (chosen.pile === pile) this.#choose(run && card !== chosen.cards[0] ? run : null);
    else if (this.#move(chosen.pile, pile)) return;
    else if (run || pile === WASTE) this.#pickUp(pile, card);
    else this.#askWhyNot(chosen, pile);
  }

  /** @param {Pile} pile */
  sendHome(pile) {
    const cards = liftable(this.#game.position, pile).slice(-1);
    if (!cards.length) speak(say("nothingThere"));
    else if (!this.#move(pile, homeOf(cards[0]))) this.#askWhyNot({ pile, cards }, "F");
  }

  putBack() {
    if (!this.#board.chosen) return;
    this.#choose(null);
    speak(say("putBack"));
  }

  /**
   * At most one card of a pile fits another pile, so the player need not aim at the right one.
   * @param {Pile} from
   * @param {Pile} to
   */
  #move(from, to) {
    const { position } = this.#game;
    const moves = liftable(position, from).map((card) => moveTo(card, to));
    const legal = moves.find((move) => play(position, move));
    if (legal) this.#game.play(legal);
    return Boolean(legal);
  }

  /**
   * @param {Run} run
   * @param {Pile} to
   */
  #askWhyNot({ cards }, to) {
    this.#choose(null);
    this.#board.cards.shake(cards);
    this.#game.play(moveTo(cards[to[0] === "F" ? cards.length - 1 : 0], to));
  }

  /**
   * @param {Pile} pile
   * @param {Card | null} card With none that can be lifted, all of the pile that can.
   */
  #pickUp(pile, card) {
    if (!this.#game.canMove) return;
    const cards = liftable(this.#game.position, pile);
    const from = Math.max(cards.indexOf(card ?? ""), 0);
    this.#choose(cards.length ? { pile, cards: cards.slice(from) } : null);
    if (!cards.length) speak(say("nothingThere"));
  }

  /** @param {Run | null} run */
  #choose(run) {
    this.#board.chosen = run;
    this.#board.draw();
    if (run) speak(say("pickedUp", { cards: inWords(...run.cards) }));
  }
}
