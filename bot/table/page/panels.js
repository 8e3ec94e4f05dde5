/** Opening the dialogs, one at a time, and the two simplest: a question, and the odds. */

/** @import {Command, Pointer, Question} from "./types.js" */
import { byId, make } from "./dom.js";

/** @param {string} id */
export function openPanel(id) {
  closePanel();
  const panel = /** @type {HTMLDialogElement} */ (byId(id));
  panel.showModal();
  panel.scrollTop = 0; // Focusing its last button would scroll its title away on a small screen.
}

export function closePanel() {
  for (const panel of document.querySelectorAll("dialog")) panel.close();
}

/**
 * @param {Question} question
 * @param {(command: Command) => void} send
 */
export function ask({ lines, choices }, send) {
  const buttons = choices.map(({ label, command, tone }) => {
    const button = make("button", tone, label);
    button.onclick = () => {
      closePanel();
      if (command) send(command);
    };
    return button;
  });
  byId("question-lines").replaceChildren(...lines.map((line) => make("p", "", line)));
  byId("question-choices").replaceChildren(...buttons);
  openPanel("question");
}

/** @param {Pointer} pointer */
export function showOdds({ heading, options }) {
  byId("coach-title").textContent = heading;
  byId("coach-options").replaceChildren(
    ...options.flatMap(({ odds, name, reason, spoken }) => {
      const shown = make("div", "", make("b", "", name), make("p", "small", reason));
      shown.ariaHidden = "true";
      return [make("dt", "", odds), make("dd", "", shown, make("span", "unseen", spoken))];
    }),
  );
  openPanel("coach");
}
