/** The line under the cards, the buttons that go with it, and what a screen reader is told. */

import { all, byId, make } from "./dom.js";
import { say } from "./words.js";

const SENTENCES_KEPT = 4;
const MILLISECONDS_OF_A_TIP = 15_000;

/** Shown whenever there is no other note. */
let tip = "";

/**
 * @param {string} text
 * @param {string} spoken
 */
export function showNote(text, spoken = text) {
  byId("note").textContent = text || tip;
  speak(spoken);
}

/** @param {string} text It stays for a while, as the next tap may come before it has been read. */
export function showTip(text) {
  tip = text;
  showNote(text);
  setTimeout(endTip, MILLISECONDS_OF_A_TIP);
}

export function endTip() {
  if (byId("note").textContent === tip) byId("note").textContent = "";
  tip = "";
}

/**
 * Each text is added as a new element, so that the same words twice are spoken twice.
 * @param {string} text
 */
export function speak(text) {
  if (!text) return;
  const region = byId("spoken");
  region.append(make("span", "", `${text} `));
  if (region.children.length > SENTENCES_KEPT) region.children[0].remove();
}

/** @param {string[]} actions Each is also the key of its label. The first is the main one. */
export function showOffers(actions) {
  const offers = byId("offers");
  const labels = actions.map((action) => say(action));
  if (offers.textContent === labels.join("")) return;
  if (offers.contains(document.activeElement)) all('.pile[tabindex="0"]')[0].focus();
  speak(labels.join(", "));
  offers.replaceChildren(
    ...actions.map((action, index) => {
      const button = make("button", index ? "" : "main", labels[index]);
      button.dataset.do = action;
      return button;
    }),
  );
}
