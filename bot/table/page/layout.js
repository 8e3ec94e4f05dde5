/** Where everything lies, in CSS pixels from the board's top left corner. */

/** @import {Box, Card, Look, Pile, Point, Position} from "./types.js" */
import { COLUMNS, cardsOf, HOMES, STOCK, WASTE } from "./rules.js";

const CARD_SHAPE = 138 / 110;
const WIDEST_CARD = 150;
/** How much of a covered card shows, as a share of its height. */
const STEPS = { down: 0.12, up: 0.3 };
/** For small cards on a tall screen, where a finger needs more to take hold of. */
const ROOMY_STEPS = { down: 0.17, up: 0.4 };
/** The share that holds a card's rank and suit, below which face-down cards give way first. */
const INDEX_STEP = 0.28;
const THINNEST_DOWN_STEP = 0.04;
/** Pixels at the foot of the board, for a button such as Auto-complete. */
const ROOM_FOR_OFFERS = 60;

/** @typedef {Point & {card: Card, faceUp: boolean, buried: boolean}} Spot */

export class Layout {
  /** @type {Record<Pile, Point>} */
  origins = {};

  /**
   * On a phone held sideways the top row moves to the sides, so the columns get the full height.
   * @param {number} width
   * @param {number} height
   * @param {Look} look
   */
  constructor(width, height, look) {
    const sideways = height < 440 && width > 1.5 * height;
    const [across, gapShare] = sideways ? [10.3, 0.1] : [7, width < 600 ? 0.08 : 0.2];
    const cardsDown = sideways ? 3.7 : 5.1;
    const widest = Math.min(width / (across * (1 + gapShare) + gapShare), WIDEST_CARD);
    this.cardWidth = Math.floor(Math.min(widest, height / cardsDown / CARD_SHAPE));
    this.cardHeight = Math.round(this.cardWidth * CARD_SHAPE);
    this.gap = this.cardWidth * gapShare;
    this.height = height;
    const isTall = height > 8 * this.cardHeight;
    this.steps = isTall ? ROOMY_STEPS : STEPS;
    /** Columns close up rather than pass this. */
    this.floor = height - (isTall ? ROOM_FOR_OFFERS : this.gap);

    const pitch = this.cardWidth + this.gap;
    const left = (width - across * pitch + this.gap) / 2;
    const x = (/** @type {number} */ slot) => Math.round(left + slot * pitch);
    const handed = (/** @type {number} */ slot) => x(look.leftHanded ? across - 1 - slot : slot);
    const margin = Math.round(Math.max(isTall ? 12 : 8, this.cardHeight * (sideways ? 0 : 0.12)));
    const chipHeight = Math.round(Math.max(isTall ? 34 : 28, this.cardHeight * 0.27));
    const seenHeight = look.seenStock ? chipHeight : 0;
    const seenRoom = seenHeight && seenHeight + margin;
    const secondRow = margin + this.cardHeight + margin;
    const firstColumn = sideways ? (look.leftHanded ? 2.15 : 1.15) : 0;
    const columnsTop = sideways ? margin + seenRoom : secondRow + seenRoom + margin;

    this.origins[STOCK] = { x: handed(0), y: margin };
    this.origins[WASTE] = sideways ? { x: handed(0), y: secondRow } : { x: handed(1), y: margin };
    HOMES.forEach((pile, index) => {
      const [slot, y] = sideways
        ? [8.3 + (index % 2), index < 2 ? margin : secondRow]
        : [3 + index, margin];
      this.origins[pile] = { x: handed(slot), y };
    });
    COLUMNS.forEach((pile, index) => {
      this.origins[pile] = { x: x(firstColumn + index), y: columnsTop };
    });
    this.fanStep = sideways ? { x: 0, y: this.cardHeight * STEPS.up } : { x: pitch / 2, y: 0 };
    this.fansToTheLeft = look.leftHanded && !sideways;
    this.trayHeight = sideways ? 0 : secondRow + seenRoom;
    /** @type {Box} */
    this.seenStock = {
      x: x(firstColumn),
      y: sideways ? margin : secondRow,
      width: 7 * pitch - this.gap,
      height: seenHeight,
    };
  }

  /**
   * A pile's cards, from the bottom up.
   * @param {Position} position
   * @param {Pile} pile
   * @returns {Spot[]}
   */
  spots(position, pile) {
    const { x, y } = this.origins[pile];
    const cards = cardsOf(position, pile);
    if (COLUMNS.includes(pile)) {
      const down = position.down[COLUMNS.indexOf(pile)].length;
      const [downStep, upStep] = this.#steps(y, down, cards.length - down);
      return cards.map((card, index) => {
        const drop = Math.min(index, down) * downStep + Math.max(index - down, 0) * upStep;
        return { card, x, y: Math.round(y + drop), faceUp: index >= down, buried: false };
      });
    }
    const fanned = pile === WASTE ? Math.min(position.draw, cards.length) : 1;
    // A covered card shows its rank at its left, so even a mirrored fan runs to the right.
    const start = this.fansToTheLeft ? x - (fanned - 1) * this.fanStep.x : x;
    return cards.map((card, index) => {
      const place = index - (cards.length - fanned);
      const steps = Math.max(place, 0);
      return {
        card,
        x: Math.round(start + steps * this.fanStep.x),
        y: Math.round(y + steps * this.fanStep.y),
        faceUp: pile !== STOCK,
        buried: place < -1,
      };
    });
  }

  /**
   * What a pile's cards cover, or its empty place.
   * @param {Position} position
   * @param {Pile} pile
   * @returns {Box}
   */
  outline(position, pile) {
    const spots = this.spots(position, pile);
    return this.around(spots.length ? spots : [this.origins[pile]]);
  }

  /**
   * @param {Point[]} spots From the top left to the bottom right.
   * @returns {Box}
   */
  around(spots) {
    const [first, last] = [spots[0], spots[spots.length - 1]];
    const [width, height] = [last.x - first.x + this.cardWidth, last.y - first.y + this.cardHeight];
    return { x: first.x, y: first.y, width, height };
  }

  /**
   * Where a tap or a drop means this pile. A column's runs to the foot of the board.
   * @param {Position} position
   * @param {Pile} pile
   * @returns {Box}
   */
  zone(position, pile) {
    const { x, y, width, height } = this.outline(position, pile);
    const tall = COLUMNS.includes(pile) ? this.height - y : height;
    const edge = this.gap / 2;
    return { x: x - edge, y: y - edge, width: width + this.gap, height: tall + this.gap };
  }

  /**
   * The steps between a column's face-down cards and between its face-up ones, such that it fits.
   * @param {number} top
   * @param {number} down
   * @param {number} up
   */
  #steps(top, down, up) {
    const room = (this.floor - top) / this.cardHeight - 1;
    const covered = Math.max(up - 1, 0);
    const spare = (room - covered * INDEX_STEP) / (down || 1);
    const downStep = Math.min(Math.max(spare, THINNEST_DOWN_STEP), this.steps.down);
    const upStep = Math.min((room - down * downStep) / (covered || 1), this.steps.up);
    return [downStep * this.cardHeight, upStep * this.cardHeight];
  }
}

/**
 * How far a point is from a box: 0 if it is inside.
 * @param {Point} point
 * @param {Box} box
 */
export function distance({ x, y }, box) {
  const across = Math.max(box.x - x, x - box.x - box.width, 0);
  return Math.hypot(across, Math.max(box.y - y, y - box.y - box.height, 0));
}
