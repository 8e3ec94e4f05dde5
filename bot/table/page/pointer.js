/**
 * The mouse and the fingers: drags, taps, double taps and right-clicks.
 *
 * Several fingers may be on the glass. The first to do something wins, and the others are
 * forgotten, so a thumb that rests there neither blocks a move nor makes one.
 */

/** @import {Pile, Point, Run} from "./types.js" */
/** @import {Board} from "./board.js" */
/** @import {Hand} from "./hand.js" */
import { byId } from "./dom.js";
import { distance } from "./layout.js";
import { showNote } from "./message.js";
import { pileOf } from "./piles.js";
import { COLUMNS, fits, HOMES, homeOf, PILES, runFrom, STOCK } from "./rules.js";
import { say } from "./words.js";

/** Pixels that a press may wander and still be a tap. */
const SLACK = 16;
/** How far outside a pile's zone a card's centre may be dropped, in card widths. */
const REACH = 0.75;
const MILLISECONDS = {
  doubleTap: 450,
  /** A finger that stays longer is resting. */
  longestTap: 800,
  /** Of two fingers that land this close together, either may be the stray one. */
  together: 250,
  /** With One tap, habit may still tap a card's place after the card has gone there. */
  habit: 1500,
  /** A click this soon after a release belongs to that press. */
  click: 400,
};

/**
 * @typedef {object} Press
 * @property {number} at
 * @property {Point} start In the window.
 * @property {Pile | undefined} pile
 * @property {Run | null} run What a drag would carry.
 * @property {boolean} mayBeATap
 */

export class Pointer {
  /** @type {Map<number, Press>} By the pointer's id. During a drag, it holds only the drag. */
  #presses = new Map();
  #isDragging = false;
  /** @type {{at: number, pile?: Pile, card?: string, movedCards: boolean} | null} */
  #lastTap = null;
  #releasedAt = Number.NEGATIVE_INFINITY;
  #board;
  #hand;

  /**
   * @param {Board} board
   * @param {Hand} hand
   */
  constructor(board, hand) {
    this.#board = board;
    this.#hand = hand;
    const felt = byId("board");
    felt.onpointerdown = (event) => this.#down(event);
    addEventListener("pointermove", (event) => this.#moved(event));
    addEventListener("pointerup", (event) => this.#up(event));
    addEventListener(
      "pointercancel",
      ({ pointerId }) => this.#presses.has(pointerId) && this.letGo(),
    );
    for (const change of ["blur", "resize"]) addEventListener(change, () => this.letGo());
    felt.oncontextmenu = (event) => event.preventDefault();
    // Or Chrome takes a quick drag for a fling, and the next tap on a button as stopping it.
    felt.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
    // Enter, or a screen reader, clicks a pile's button with no press before it.
    felt.onclick = (event) => {
      const pile = pileOf(event.target);
      if (pile && event.timeStamp - this.#releasedAt > MILLISECONDS.click) hand.press(pile);
    };
    felt.onkeydown = () => {
      this.#releasedAt = Number.NEGATIVE_INFINITY;
    };
  }

  /** Call it when the game has changed under the finger. A drag goes on if it still can. */
  keepUp() {
    for (const { run: held } of this.#presses.values()) {
      const run = held && runFrom(this.#board.playing.position, held.cards[0]);
      if (held && (run?.pile !== held.pile || run.cards.length !== held.cards.length)) this.letGo();
    }
  }

  /** Forget every finger that is down, and put back what it holds. */
  letGo() {
    if (!this.#presses.size) return;
    this.#forgetPresses();
    this.#board.draw();
  }

  #forgetPresses() {
    this.#presses.clear();
    this.#isDragging = false;
    this.#board.cards.carry([]);
    this.#board.showTarget(null);
  }

  /** @param {PointerEvent} event */
  #down(event) {
    // A primary pointer is the only one that is down, so the release of any other was missed.
    if (event.isPrimary) this.letGo();
    const isRightClick = event.button === 2 || (event.button === 0 && event.ctrlKey);
    if (this.#isDragging || (event.button && !isRightClick)) return;
    showNote(""); // On a small screen, a long note lies over the cards.
    const press = this.#pressAt(event);
    if (this.#board.playing.isWaiting && press.pile !== STOCK) showNote(say("working"));
    if (isRightClick) {
      if (canGoHome(press.run)) this.#hand.move(press.run, "F");
      return;
    }
    for (const other of this.#presses.values()) {
      if (press.at - other.at < MILLISECONDS.together) other.mayBeATap = press.mayBeATap = false;
    }
    this.#presses.set(event.pointerId, press);
  }

  /**
   * The card is the one that the player sees there. One that is flying away cannot be taken, and
   * neither can the card that it still hides.
   * @param {PointerEvent} event
   * @returns {Press}
   */
  #pressAt({ clientX: x, clientY: y, timeStamp }) {
    const { layout, cards, playing } = this.#board;
    const corner = byId("board").getBoundingClientRect();
    const onFelt = { x: x - corner.x, y: y - corner.y };
    const pile = PILES.find((each) => !distance(onFelt, layout.zone(playing.position, each)));
    const card = cards.shownAt({ x, y }, 0) ?? cards.shownAt({ x, y }, layout.gap);
    const run = card && playing.canMove ? runFrom(playing.position, card) : null;
    return {
      at: timeStamp,
      start: { x, y },
      pile,
      run: run?.pile === pile ? run : null,
      mayBeATap: true,
    };
  }

  /** @param {PointerEvent} event */
  #moved(event) {
    const press = this.#presses.get(event.pointerId);
    if (!press) return;
    const by = offset(press, event);
    // Nothing is dragged from the stock, so a flick there can be taken as a tap.
    const slack = press.pile === STOCK ? this.#board.layout.cardWidth : SLACK;
    const hasLeft = Math.hypot(by.x, by.y) > slack;
    if (hasLeft) press.mayBeATap = false;
    if (!press.run) return;
    if (hasLeft && !this.#isDragging) {
      this.#forgetPresses();
      this.#presses.set(event.pointerId, press);
      this.#isDragging = true;
      this.#board.chosen = null;
      this.#board.draw();
    }
    if (this.#presses.size === 1) this.#board.cards.carry(press.run.cards, by);
    if (this.#isDragging) this.#board.showTarget(this.#target(press.run, by));
  }

  /** @param {PointerEvent} event */
  #up(event) {
    this.#releasedAt = event.timeStamp;
    const press = this.#presses.get(event.pointerId);
    if (!press) return;
    const wasResting =
      event.pointerType === "touch" && event.timeStamp - press.at > MILLISECONDS.longestTap;
    if (this.#isDragging && press.run) {
      this.#forgetPresses();
      this.#drop(press.run, offset(press, event));
    } else if (press.mayBeATap && !wasResting) {
      this.#forgetPresses();
      this.#tap(press, event.timeStamp);
    } else {
      this.#presses.delete(event.pointerId);
      this.#board.cards.carry([]);
    }
    this.#board.draw();
  }

  /**
   * @param {Press} press
   * @param {number} at
   */
  #tap({ pile, run }, at) {
    const { playing } = this.#board;
    const { position } = playing;
    const [last, card] = [this.#lastTap, run?.cards[0]];
    const since = last ? at - last.at : Number.POSITIVE_INFINITY;
    if (this.#board.hasOneTap && this.#belongsToLastMove(pile, since)) return;
    const isDouble = card === last?.card && !last?.movedCards && since < MILLISECONDS.doubleTap;
    if (!pile) this.#hand.putBack();
    else if (isDouble && canGoHome(run)) this.#hand.move(run, "F");
    else this.#hand.tap(pile, run);
    this.#lastTap = { at, pile, card, movedCards: playing.position !== position };
  }

  /**
   * Whether a tap is the second of a pair whose first has made the move already.
   * @param {Pile | undefined} pile
   * @param {number} since
   */
  #belongsToLastMove(pile, since) {
    const last = this.#lastTap;
    if (!last?.movedCards || !last.card) return false;
    if (pile === last.pile) return since < MILLISECONDS.doubleTap;
    return (
      since < MILLISECONDS.habit && runFrom(this.#board.playing.position, last.card)?.pile === pile
    );
  }

  /**
   * A drop squarely on a pile that cannot take the cards is sent too, to hear why not.
   * @param {Run} run
   * @param {Point} by
   */
  #drop(run, by) {
    this.#lastTap = null;
    const under = [...HOMES, ...COLUMNS].find((pile) => !this.#away(run, by, pile));
    const pile = this.#target(run, by) ?? under;
    if (pile && pile !== run.pile) this.#hand.move(run, pile);
  }

  /**
   * The nearest pile within reach that takes the cards, unless they are still over their own.
   * @param {Run} run
   * @param {Point} by
   */
  #target(run, by) {
    const away = (/** @type {Pile} */ pile) => this.#away(run, by, pile);
    if (!away(run.pile)) return null;
    const [nearest] = [...HOMES, ...COLUMNS]
      .filter((pile) => fits(this.#board.playing.position, run, pile))
      .filter((pile) => away(pile) < REACH * this.#board.layout.cardWidth)
      .sort((one, other) => away(one) - away(other));
    return HOMES.includes(nearest) ? homeOf(run.cards[0]) : (nearest ?? null);
  }

  /**
   * How far the centre of the run's deepest card is from a pile.
   * @param {Run} run
   * @param {Point} by
   * @param {Pile} pile
   */
  #away(run, by, pile) {
    const { layout, playing } = this.#board;
    const [{ x, y }] = layout.spots(playing.position, run.pile).slice(-run.cards.length);
    const centre = { x: x + by.x + layout.cardWidth / 2, y: y + by.y + layout.cardHeight / 2 };
    return distance(centre, layout.zone(playing.position, pile));
  }
}

/**
 * Whether it makes sense to try. The server gives the reason if the rules say no.
 * @param {Run | null} run
 * @returns {run is Run}
 */
const canGoHome = (run) => run !== null && !HOMES.includes(run.pile);

/**
 * @param {Press} press
 * @param {PointerEvent} event
 */
const offset = ({ start }, event) => ({ x: event.clientX - start.x, y: event.clientY - start.y });
