/** The page's words. All of them come from the server, in the player's language. */

/** @import {Card, Words} from "./types.js" */
import { all, byId } from "./dom.js";

/** @type {Words} */
let words = JSON.parse(byId("words").textContent);

export const language = () => words.language;
export const settingsWords = () => words.settings;

/**
 * @param {string} key As in `bot/table/page_texts.py`.
 * @param {Record<string, string | number>} fields
 */
export const say = (key, fields = {}) =>
  words.texts[key].replace(/\{(\w+)\}/g, (_, name) => String(fields[name]));

/** @param {string} name In a right-to-left script, it then reorders nothing beside it. */
export const isolated = (name) => `\u2068${name}\u2069`;

/** @param {Card[]} cards */
export const inWords = (...cards) =>
  cards.map((card) => words.cards[card] ?? say("unseen")).join(", ");

/** Word every element that names a text in `data-text` or `data-label`. */
export function wordPage(newWords = words) {
  words = newWords;
  document.documentElement.lang = words.language;
  document.title = say("title");
  for (const element of all("[data-text]")) element.textContent = say(element.dataset.text ?? "");
  for (const element of all("[data-label]")) element.ariaLabel = say(element.dataset.label ?? "");
}
