/** The felt and all that lies on it, kept in step with the game and with the window's size. */

/** @import {Box, Move, Pile, Position, Run} from "./types.js" */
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
  /** @type {Position | null} Shown in place of the game's own, during an auto-complete. */
  frame = null;
  #game;
  #rings = new Map(
    ["chosen", "target", "hint-from", "hint-to"].map((name) => [name, make("div", `ring ${name}`)]),
  );

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
    this.layout = this.#measure();
    byId("piles").before(...this.#rings.values());
    let size = sizeOfBoard();
    new ResizeObserver(() => {
      if (size === sizeOfBoard()) return;
      size = sizeOfBoard();
      this.cards.withoutGliding(() => this.lookAgain());
    }).observe(byId("board"));
  }

  /** Lay everything out afresh, for a new size or new settings. */
  lookAgain() {
    this.layout = this.#measure();
    this.draw();
  }

  /** @param {Move[]} [tap] As for `Cards.draw`. */
  draw(tap) {
    const { layout } = this;
    const position = this.frame ?? this.#game.position;
    const { game } = this.#game.reply;
    const run = this.chosen && runFrom(position, this.chosen.cards[0]);
    this.chosen = run?.pile === this.chosen?.pile ? run : null;
    this.cards.draw(layout, position, tap);
    this.piles.draw(layout, position, game, this.chosen?.pile);
    drawSeenStock(game, this.hint.find((move) => move !== DRAW)?.slice(0, 2));
    this.#ring("chosen", this.chosen && this.#around(this.chosen));
    this.#drawHint();
  }

  /** @param {Pile | null} pile Where a dragged card would land. */
  showTarget(pile) {
    this.#ring("target", pile ? this.#topOf(pile) : null);
  }

  #drawHint() {
    const [move] = this.hint;
    const parts = move && move !== DRAW ? partsOf(move) : null;
    const run = parts && runFrom(this.#game.position, parts.card);
    this.#ring("hint-from", move === DRAW ? this.#topOf(STOCK) : run && this.#around(run));
    this.#ring("hint-to", run && this.#topOf(parts.pile));
  }

  /** @param {Run} run */
  #around({ pile, cards }) {
    return this.layout.around(this.layout.spots(this.#game.position, pile).slice(-cards.length));
  }

  /** @param {Pile} pile */
  #topOf(pile) {
    const top = this.layout.spots(this.#game.position, pile).at(-1);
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
    const layout = new Layout(board.clientWidth, board.clientHeight, look);
    board.style.setProperty("--card-width", `${layout.cardWidth}px`);
    board.style.setProperty("--card-height", `${layout.cardHeight}px`);
    board.style.setProperty("--chip", `${layout.seenStock.height}px`);
    byId("tray").style.height = `${layout.trayHeight}px`;
    byId("seen").hidden = !look.seenStock;
    fit(byId("seen"), layout.seenStock);
    return layout;
  }
}

const sizeOfBoard = () => `${byId("board").clientWidth}x${byId("board").clientHeight}`;
