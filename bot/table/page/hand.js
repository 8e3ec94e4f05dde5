/** Playing in two steps, by taps or by keys: choose cards, then where they go. */

/** @import {Pile, Run} from "./types.js" */
/** @import {Board} from "./board.js" */
import { speak } from "./message.js";
import { DRAW, fits, homeOf, liftable, moveTo, onlyPlaceFor, STOCK, WASTE } from "./rules.js";
import { inWords, say } from "./words.js";

export class Hand {
  #board;

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
  }

  /**
   * A press on a pile's button. The same pile twice sends its card home, as in chat.
   * @param {Pile} pile
   */
  press(pile) {
    const { chosen, playing } = this.#board;
    if (pile === STOCK) playing.play(DRAW);
    else if (chosen?.pile === pile) this.sendTopHome(pile);
    else if (!chosen || pile === WASTE) this.#pickUp(pile);
    else this.move(this.#partThatFits(chosen, pile), pile);
  }

  /**
   * A tap on a pile. Where the chosen cards cannot go, it is taken as a change of mind.
   * @param {Pile} pile
   * @param {Run | null} run From the card under the finger, if that can be lifted.
   */
  tap(pile, run) {
    const { chosen, playing, hasOneTap } = this.#board;
    const isAnotherPile = chosen && chosen.pile !== pile && pile !== WASTE;
    const onlyPlace = hasOneTap && !chosen && run && onlyPlaceFor(playing.position, run);
    if (pile === STOCK) playing.play(DRAW);
    else if (isAnotherPile && (!run || fits(playing.position, chosen, pile)))
      this.move(chosen, pile);
    else if (onlyPlace) this.move(run, onlyPlace);
    else this.#choose(run?.cards[0] === chosen?.cards[0] ? null : run);
  }

  /**
   * A move that is not legal is sent too, to hear why not.
   * @param {Run} run
   * @param {Pile} to
   */
  move(run, to) {
    const { playing, cards } = this.#board;
    if (!fits(playing.position, run, to)) {
      this.#choose(null);
      cards.shake(run.cards);
    }
    playing.play(moveTo(run.cards[0], to));
  }

  /** @param {Pile} pile */
  sendTopHome(pile) {
    const cards = liftable(this.#board.playing.position, pile).slice(-1);
    if (cards.length) this.move({ pile, cards }, homeOf(cards[0]));
    else speak(say("nothingThere"));
  }

  putBack() {
    if (!this.#board.chosen) return;
    this.#choose(null);
    speak(say("putBack"));
  }

  /**
   * A key names a pile and not a card. At most one card of a pile fits another pile.
   * @param {Run} chosen
   * @param {Pile} to
   */
  #partThatFits({ pile, cards }, to) {
    const parts = cards.map((_, from) => ({ pile, cards: cards.slice(from) }));
    const likeliest = to[0] === "F" ? parts[parts.length - 1] : parts[0];
    return parts.find((part) => fits(this.#board.playing.position, part, to)) ?? likeliest;
  }

  /** @param {Pile} pile All of it that can be lifted. */
  #pickUp(pile) {
    const { canMove, position } = this.#board.playing;
    if (!canMove) return;
    const cards = liftable(position, pile);
    this.#choose(cards.length ? { pile, cards } : null);
    if (!cards.length) speak(say("nothingThere"));
  }

  /** @param {Run | null} run */
  #choose(run) {
    this.#board.chosen = run;
    this.#board.draw();
    if (run) speak(say("pickedUp", { cards: inWords(...run.cards) }));
  }
}
