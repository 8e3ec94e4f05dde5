/** The felt and all that lies on it, kept in step with the game and with the window's size. */

/** @import {Box, Move, Pile, Playable, Position, Run} from "./types.js" */
/** @import {Game} from "./game.js" */
import { Cards } from "./cards.js";
import { byId, fit, make } from "./dom.js";
import { Layout } from "./layout.js";
import { Piles } from "./piles.js";
import { DRAW, partsOf, runFrom, STOCK } from "./rules.js";
import { drawSeenStock } from "./seen-stock.js";

export class Board {
  cards = new Cards();
  piles = new Piles();
  /** @type {Run | null} What a tap or a key has picked up. */
  chosen = null;
  /** @type {Move[]} What is left of the last hint. */
  hint = [];
  /** @type {Move[]} In a review, what was played. */
  mistake = [];
  /** @type {Playable} The game, or else a moment of its review. */
  playing;
  /** @type {Position | null} Shown in place of the game's own, during an auto-complete. */
  frame = null;
  #game;
  #rings = new Map(
    ["chosen", "target", "mistake", "hint-from", "hint-to"].map((name) => [
      name,
      make("div", `ring ${name}`),
    ]),
  );

  /** @param {Game} game */
  constructor(game) {
    this.playing = this.#game = game;
    this.layout = this.#measure();
    byId("piles").before(...this.#rings.values());
    let size = sizeOfBoard();
    new ResizeObserver(() => {
      if (size === sizeOfBoard()) return;
      size = sizeOfBoard();
      this.cards.withoutGliding(() => this.lookAgain());
    }).observe(byId("board"));
  }

  get hasOneTap() {
    return Boolean(this.#game.reply.settings.one_tap);
  }

  /** Lay everything out afresh, for a new size or new settings. */
  lookAgain() {
    this.layout = this.#measure();
    this.draw();
  }

  /** @param {Move[]} [tap] As for `Cards.draw`. */
  draw(tap) {
    const { layout } = this;
    const position = this.frame ?? this.playing.position;
    const { felt } = this.playing;
    const run = this.chosen && runFrom(position, this.chosen.cards[0]);
    this.chosen = run?.pile === this.chosen?.pile ? run : null;
    this.cards.draw(layout, position, tap);
    this.piles.draw(layout, position, felt, this.chosen?.pile);
    drawSeenStock(
      felt,
      layout.seenStock.rows,
      this.hint.find((move) => move !== DRAW)?.slice(0, 2),
    );
    this.#ring("chosen", this.chosen && this.#around(this.chosen));
    this.#drawHint();
  }

  /** @param {Pile | null} pile Where a dragged card would land. */
  showTarget(pile) {
    this.#ring("target", pile ? this.#topOf(pile) : null);
  }

  #drawHint() {
    const [move] = this.hint;
    const from = this.#sourceOf(move);
    this.#ring("hint-from", from);
    this.#ring("hint-to", from && move !== DRAW ? this.#topOf(partsOf(move).pile) : null);
    this.#ring("mistake", this.#sourceOf(this.mistake[0]));
  }

  /** @param {Move | undefined} move */
  #sourceOf(move) {
    if (move === DRAW) return this.#topOf(STOCK);
    const run = move ? runFrom(this.playing.position, partsOf(move).card) : null;
    return run && this.#around(run);
  }

  /** @param {Run} run */
  #around({ pile, cards }) {
    return this.layout.around(this.layout.spots(this.playing.position, pile).slice(-cards.length));
  }

  /** @param {Pile} pile */
  #topOf(pile) {
    const top = this.layout.spots(this.playing.position, pile).at(-1);
    return this.layout.around([top ?? this.layout.origins[pile]]);
  }

  /**
   * @param {string} name
   * @param {Box | null} box
   */
  #ring(name, box) {
    const ring = /** @type {HTMLElement} */ (this.#rings.get(name));
    ring.classList.toggle("on", Boolean(box));
    if (box) fit(ring, box);
  }

  #measure() {
    const board = byId("board");
    const { look } = this.#game.reply;
    const isSideways = Boolean(getComputedStyle(board).getPropertyValue("--sideways"));
    const layout = new Layout(board.clientWidth, board.clientHeight, look, isSideways);
    board.style.setProperty("--card-width", `${layout.cardWidth}px`);
    board.style.setProperty("--card-height", `${layout.cardHeight}px`);
    board.style.setProperty("--seen-width", `${layout.seenStock.width}px`);
    board.style.setProperty("--seen-height", `${layout.seenStock.height}px`);
    byId("message").style.setProperty("--tray-width", `${layout.tray.width}px`);
    fit(byId("tray"), layout.tray);
    byId("seen").hidden = !look.seenStock;
    fit(byId("seen"), layout.seenStock);
    return layout;
  }
}

const sizeOfBoard = () => `${byId("board").clientWidth}x${byId("board").clientHeight}`;
