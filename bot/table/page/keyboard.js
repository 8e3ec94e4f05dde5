/** The keys, as the Help panel lists them. Enter needs no code here: a pile is a button. */

/** @import {Pile} from "./types.js" */
/** @import {Board} from "./board.js" */
/** @import {Hand} from "./hand.js" */
/** @import {Pointer} from "./pointer.js" */
import { byId } from "./dom.js";
import { pileOf } from "./piles.js";
import { Moment } from "./review.js";
import { COLUMNS, HOMES, STOCK, WASTE } from "./rules.js";

/** @type {Record<string, Pile>} */
const PILE_KEYS = { d: STOCK, w: WASTE, ...Object.fromEntries(COLUMNS.map((n) => [n, n])) };
/** @type {Record<string, string>} */
const ACTION_KEYS = { u: "undo", r: "redo", h: "hint", a: "complete", n: "again", "?": "help" };

/**
 * @param {Board} board
 * @param {Hand} hand
 * @param {Pointer} pointer
 * @param {(action: string) => void} perform
 */
export function listenToKeys(board, hand, pointer, perform) {
  addEventListener("keydown", (event) => {
    if (event.altKey || byId("table").hidden || document.querySelector("dialog[open]")) return;
    const key = keyOf(event);
    const focused = pileOf(document.activeElement);
    if (event.ctrlKey || event.metaKey) {
      if (key !== "z" && key !== "y") return;
      perform(key === "y" || event.shiftKey ? "redo" : "undo");
    } else if (key.startsWith("arrow")) {
      board.piles.focus(focused ? neighbour(board, focused, key) : STOCK);
    } else if (event.repeat) {
      // A key that is held down must not run through the stock, or pick up and send home.
      if (!focused || key === "tab") return;
    } else if (key in PILE_KEYS) {
      // The focus stays put, so a screen reader tells of the move and not of the pile.
      hand.press(PILE_KEYS[key]);
    } else if (key === "f" && (board.chosen || focused)) {
      hand.sendTopHome(board.chosen?.pile ?? focused ?? WASTE);
    } else if (key === "escape") {
      if (board.playing instanceof Moment && !board.chosen) perform("review");
      pointer.letGo();
      hand.putBack();
    } else if (key in ACTION_KEYS) {
      perform(ACTION_KEYS[key]);
    } else {
      return;
    }
    event.preventDefault();
  });
}

/**
 * On a keyboard with no Latin letters, or with digits under Shift, a key is known by its place.
 * @param {KeyboardEvent} event
 */
function keyOf({ key, code }) {
  const isPlaced = /^Digit/.test(code) || (/^Key/.test(code) && /^[^ -~]$/.test(key));
  return (isPlaced ? code.slice(-1) : key).toLowerCase();
}

/**
 * The piles are two rows: the columns, and all the rest.
 * @param {Board} board
 * @param {Pile} pile
 * @param {string} arrow
 */
function neighbour({ layout }, pile, arrow) {
  const x = (/** @type {Pile} */ each) => layout.origins[each].x;
  const top = [STOCK, WASTE, ...HOMES].sort((one, other) => x(one) - x(other));
  const [row, otherRow] = COLUMNS.includes(pile) ? [COLUMNS, top] : [top, COLUMNS];
  if (arrow === "arrowleft" || arrow === "arrowright") {
    return row[(row.indexOf(pile) + row.length + (arrow === "arrowleft" ? -1 : 1)) % row.length];
  }
  const apart = (/** @type {Pile} */ each) => Math.abs(x(each) - x(pile));
  return [...otherRow].sort((one, other) => apart(one) - apart(other))[0];
}
