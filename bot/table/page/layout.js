/** Where everything lies, in CSS pixels from the board's top left corner. */

/** @import {Box, Card, Look, Pile, Point, Position} from "./types.js" */
import { COLUMNS, cardsOf, HOMES, STOCK, WASTE } from "./rules.js";

const CARD_SHAPE = 138 / 110;
const WIDEST_CARD = 150;
/** How much of a covered card must show, as a share of its height. `up` holds its rank and suit. */
const LEAST_STEPS = { down: 0.03, up: 0.27 };
/** Face-down cards close up this far before any face-up one does, as those must be picked. */
const TIGHT_DOWN_STEP = 0.08;
const WIDEST_UP_STEP = 0.56;
/** In cards' heights: a King to an Ace, on six face-down cards. Cards are sized so that it fits. */
const TALLEST_COLUMN = 6 * LEAST_STEPS.down + 12 * LEAST_STEPS.up + 1;
/** Pixels at the foot of the board that columns leave for a note, where they can. */
const ROOM_FOR_A_NOTE = 64;
/** Pixels. Narrower than this, the seen stock takes two rows. */
const NARROW = 600;
const LEAST_CHIP = 26;

/** @typedef {Point & {card: Card, faceUp: boolean, buried: boolean}} Spot */

export class Layout {
  /** @type {Record<Pile, Point>} */
  origins = {};
  /** @type {Box} What lies behind the stock, the waste and the foundations. */
  tray;
  /** @type {Box & {rows: number}} */
  seenStock;

  /**
   * @param {number} width
   * @param {number} height
   * @param {Look} look
   * @param {boolean} isSideways The tray is then beside the columns, which get the full height.
   */
  constructor(width, height, look, isSideways) {
    const isNarrow = isSideways || width < NARROW;
    const [across, gapShare, margin] = [
      isSideways ? 11.25 : 7,
      isNarrow ? 0.07 : 0.2,
      isNarrow ? 7 : 12,
    ];
    const rows = look.seenStock ? 1 + Number(isNarrow) : 0;
    const leastSeenHeight = rows * (isNarrow ? LEAST_CHIP : 32);
    const tallestCard = isSideways
      ? (height - 2 * margin) / TALLEST_COLUMN
      : (height - leastSeenHeight - 4.5 * margin) / (1 + TALLEST_COLUMN);
    const widestCard = Math.min(width / (across * (1 + gapShare) + gapShare), WIDEST_CARD);
    this.cardWidth = Math.floor(Math.min(widestCard, tallestCard / CARD_SHAPE));
    this.cardHeight = Math.floor(this.cardWidth * CARD_SHAPE);
    this.gap = this.cardWidth * gapShare;
    this.height = height;
    this.fansToTheLeft = look.leftHanded;

    const pitch = this.cardWidth + this.gap;
    const left = (width - across * pitch + this.gap) / 2;
    const x = (/** @type {number} */ slot) => Math.round(left + slot * pitch);
    const handed = (/** @type {number} */ slot) => x(look.leftHanded ? across - 1 - slot : slot);
    this.fanStep = pitch / 2;

    // Spare height goes first to the seen stock, then to a note, and the rest to the columns.
    const spare = isSideways ? 0 : (tallestCard - this.cardHeight) * (1 + TALLEST_COLUMN);
    const seenHeight = rows && leastSeenHeight + Math.floor(Math.min(spare / 8, 16));
    const homesTop = isSideways ? this.cardHeight + 2 * margin : margin;
    const seenTop = homesTop + this.cardHeight + margin;
    const trayHeight = seenTop + (rows && seenHeight + margin);
    const columnsTop = isSideways ? margin : trayHeight + margin;
    /** Columns close up rather than pass this. */
    this.floor = height - margin / 2 - Math.min(spare / 2, ROOM_FOR_A_NOTE);

    const firstColumn = isSideways && !look.leftHanded ? across - 7 : 0;
    this.origins[STOCK] = { x: handed(0), y: margin };
    this.origins[WASTE] = { x: handed(1), y: margin };
    HOMES.forEach((pile, index) => {
      this.origins[pile] = { x: handed(index + (isSideways ? 0 : 3)), y: homesTop };
    });
    COLUMNS.forEach((pile, index) => {
      this.origins[pile] = { x: x(firstColumn + index), y: columnsTop };
    });

    const slots = isSideways ? 4 : 7;
    const seen = { x: Math.min(handed(0), handed(slots - 1)), width: slots * pitch - this.gap };
    this.seenStock = { ...seen, y: seenTop, height: seenHeight, rows };
    const asideWidth = left + 4.125 * pitch - this.gap / 2;
    this.tray = isSideways
      ? { x: look.leftHanded ? width - asideWidth : 0, y: 0, width: asideWidth, height }
      : { x: 0, y: 0, width, height: trayHeight };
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
    const start = this.fansToTheLeft ? x - (fanned - 1) * this.fanStep : x;
    return cards.map((card, index) => {
      const place = index - (cards.length - fanned);
      return {
        card,
        x: Math.round(start + Math.max(place, 0) * this.fanStep),
        y,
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
    const roomyUpStep = Math.min(room / 10, WIDEST_UP_STEP);
    const leftFor = (/** @type {number} */ step) => (room - covered * step) / (down || 1);
    const tightest = Math.min(leftFor(LEAST_STEPS.up), TIGHT_DOWN_STEP);
    const downStep = Math.min(Math.max(leftFor(roomyUpStep), tightest), 0.45 * roomyUpStep);
    const upStep = Math.min((room - down * downStep) / (covered || 1), roomyUpStep);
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
