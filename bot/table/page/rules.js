/**
 * Just enough of the rules to show a move before the server has answered. The server still judges
 * every move, and its position always wins.
 */

/** @import {Card, Move, Pile, Position, Run} from "./types.js" */

export const RANKS = "A23456789TJQK";
export const SUITS = "CDHS";
export const STOCK = "S";
export const WASTE = "W";
export const DRAW = "D";
export const COLUMNS = [..."1234567"];
/** From left to right, as in the chat's picture. */
export const HOMES = ["FS", "FH", "FC", "FD"];
export const PILES = [STOCK, WASTE, ...HOMES, ...COLUMNS];

/** @param {Card} card */
export const isSeen = (card) => card[0] !== "?";
/** @param {Card} card */
export const rankOf = (card) => RANKS.indexOf(card[0]) + 1;
/** @param {Card} card */
export const suitOf = (card) => SUITS.indexOf(card[1]);
/** @param {Card} card */
export const homeOf = (card) => `F${card[1]}`;
/** @param {Card} card */
const isRed = (card) => "DH".includes(card[1]);

/**
 * A position from the server, with a stand-in for each unseen card. A stand-in is named after its
 * place, which stays the same until the card is seen.
 * @param {Position<Card | null>} position
 * @returns {Position}
 */
export function withStandIns(position) {
  const { down, stock } = position;
  return {
    ...position,
    down: down.map((cards, column) => cards.map((card, depth) => card ?? `?${column}.${depth}`)),
    stock: stock.map((card, index) => card ?? `?stock.${stock.length - index}`),
  };
}

/**
 * Every card of a pile, from the bottom up.
 * @param {Position} position
 * @param {Pile} pile
 * @returns {Card[]}
 */
export function cardsOf(position, pile) {
  if (pile === STOCK) return [...position.stock].reverse();
  if (pile === WASTE) return position.waste;
  if (HOMES.includes(pile)) {
    return [...RANKS.slice(0, position.home[suitOf(pile)])].map((rank) => rank + pile[1]);
  }
  const column = COLUMNS.indexOf(pile);
  return [...position.down[column], ...position.up[column]];
}

/**
 * The cards of a pile that can be picked up, the deepest first.
 * @param {Position} position
 * @param {Pile} pile
 */
export function liftable(position, pile) {
  if (pile === STOCK) return [];
  const column = COLUMNS.indexOf(pile);
  return (column < 0 ? cardsOf(position, pile).slice(-1) : position.up[column]).filter(isSeen);
}

/**
 * `card` with the cards on top of it, if it can be picked up.
 * @param {Position} position
 * @param {Card} card
 * @returns {Run | null}
 */
export function runFrom(position, card) {
  for (const pile of PILES) {
    const cards = liftable(position, pile);
    if (cards.includes(card)) return { pile, cards: cards.slice(cards.indexOf(card)) };
  }
  return null;
}

/**
 * Any foundation stands for that of the card's own suit.
 * @param {Card} card
 * @param {Pile} pile
 * @returns {Move}
 */
export const moveTo = (card, pile) => `${card}-${pile[0]}`;

/**
 * @param {Move} move
 * @returns {{card: Card, pile: Pile}}
 */
export function partsOf(move) {
  const [card, to] = move.split("-");
  return { card, pile: to === "F" ? homeOf(card) : to };
}

/**
 * The position after `move`, or null if the cards seen do not show it to be legal.
 * @param {Position} position
 * @param {Move} move
 * @returns {Position | null}
 */
export function play(position, move) {
  if (move === DRAW) return draw(position);
  const { card, pile } = partsOf(move);
  const run = runFrom(position, card);
  if (!run || !fits(position, run, pile)) return null;

  const after = structuredClone(position);
  const [from, to] = [COLUMNS.indexOf(run.pile), COLUMNS.indexOf(pile)];
  if (run.pile === WASTE) after.waste.pop();
  else if (from < 0) after.home[suitOf(card)] -= 1;
  else {
    after.up[from].length -= run.cards.length;
    if (!after.up[from].length) after.up[from] = after.down[from].splice(-1);
  }
  if (to < 0) after.home[suitOf(card)] += 1;
  else after.up[to].push(...run.cards);
  return after;
}

/**
 * @param {Position} position
 * @param {Move[]} moves
 */
export function playAll(position, moves) {
  /** @type {Position | null} */
  let after = position;
  for (const move of moves) after = after && play(after, move);
  return after;
}

/**
 * @param {Position} position
 * @param {Run} run
 * @param {Pile} pile
 */
export function fits(position, { cards }, pile) {
  const [card] = cards;
  if (HOMES.includes(pile)) {
    return cards.length === 1 && position.home[suitOf(card)] === rankOf(card) - 1;
  }
  if (!COLUMNS.includes(pile)) return false;
  const top = cardsOf(position, pile).at(-1);
  if (!top) return card[0] === "K";
  return isSeen(top) && rankOf(top) === rankOf(card) + 1 && isRed(top) !== isRed(card);
}

/**
 * Where a run can go, if there is just one such place. All the empty columns count as one.
 * @param {Position} position
 * @param {Run} run
 */
export function onlyPlaceFor(position, run) {
  if (HOMES.includes(run.pile)) return null;
  const [card] = run.cards;
  const fillsItsColumn = COLUMNS.includes(run.pile) && cardsOf(position, run.pile)[0] === card;
  const emptyColumn = COLUMNS.find((pile) => !cardsOf(position, pile).length);
  const isWorthTrying = (/** @type {Pile} */ pile) =>
    cardsOf(position, pile).length || (pile === emptyColumn && !fillsItsColumn);
  const places = [homeOf(card), ...COLUMNS.filter(isWorthTrying)];
  const fitting = places.filter((pile) => fits(position, run, pile));
  return fitting.length === 1 ? fitting[0] : null;
}

/**
 * @param {Position} position
 * @returns {Position | null}
 */
function draw(position) {
  const { stock, waste, recycles, draw: count } = position;
  if (stock.length) {
    return { ...position, stock: stock.slice(count), waste: [...waste, ...stock.slice(0, count)] };
  }
  if (!waste.length || recycles === 0) return null;
  return { ...position, stock: waste, waste: [], recycles: recycles && recycles - 1 };
}
