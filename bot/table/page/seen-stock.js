/** The waste and the stock as small cards, as far as the player has seen them. */

/** @import {Card, Felt} from "./types.js" */
import { byId, make } from "./dom.js";
import { suitOf } from "./rules.js";
import { inWords, language, say } from "./words.js";

/** By a card's reach: each is both a class and the key of a text. */
const REACHES = ["seenNever", "seenLater", "seenNow"];
/** In one row, the cards widen as they get fewer, but only so far. */
const FEWEST_PLACES = 18;
const LARGEST_STOCK = 24;

/** What the row shows now. Most moves leave it as it is. */
let drawn = "";

/**
 * @param {Felt} felt
 * @param {number} rows
 * @param {Card | undefined} hinted
 */
export function drawSeenStock({ position, reach }, rows, hinted) {
  const showing = JSON.stringify([position.waste, position.stock, reach, rows, hinted, language()]);
  if (showing === drawn) return;
  drawn = showing;
  const chips = [...position.waste, ...position.stock].map((card, index) => {
    const chip = card ? seenChip(card, REACHES[reach[index]]) : make("li", "blank");
    if (!card) chip.ariaHidden = "true";
    chip.classList.toggle("top", index === position.waste.length - 1);
    chip.classList.toggle("hinted", card === hinted);
    return chip;
  });
  const places = rows > 1 ? LARGEST_STOCK / rows : Math.max(chips.length, FEWEST_PLACES);
  byId("seen").style.setProperty("--places", String(places));
  byId("seen").style.setProperty("--rows", String(rows));
  byId("seen").replaceChildren(...chips);
}

/**
 * @param {Card} card
 * @param {string} reach
 */
function seenChip(card, reach) {
  const rank = make("b", "", card[0] === "T" ? "10" : card[0]);
  rank.ariaHidden = "true";
  const spoken = make("span", "unseen", say(reach, { card: inWords(card) }));
  return make("li", `${reach} suit${suitOf(card)}`, rank, make("i"), spoken);
}
