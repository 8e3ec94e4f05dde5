/** The dialogs: a question, the result, the odds, a new game, More and Help. One at a time. */

/** @import {Command, Pointer, Question, Reply, Result} from "./types.js" */
import { byId, make } from "./dom.js";
import { say } from "./words.js";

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

/** @param {Result} result */
export function showResult({ title, place, figures, lines }) {
  byId("result-title").textContent = title;
  byId("result-place").textContent = place;
  byId("result-figures").replaceChildren(
    ...figures.map(([name, value]) => make("div", "", make("dt", "", name), make("dd", "", value))),
  );
  byId("result-lines").replaceChildren(...lines.map((line) => make("p", "", line)));
  openPanel("result");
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

/**
 * @param {Reply["options"]} options Those to start from.
 * @param {(command: Command) => void} send
 */
export function chooseDeal(options, send) {
  const form = /** @type {HTMLFormElement} */ (byId("deal"));
  const choices = { ...options, level: "", number: "" };
  for (const [name, value] of Object.entries(choices)) form[name].value = value;
  const level = () => (form.level.disabled ? null : Number(form.level.value) || null);
  const keepInStep = () => {
    byId("deal-button").textContent = say(form.scoring.value === "vegas" ? "dealVegas" : "deal");
    const isUnlimited = form.passes.value === "0";
    const hasNumber = form.number.value.trim() !== "";
    byId("default-deal").textContent = say(isUnlimited ? "myLevel" : "fair");
    form.level.disabled = hasNumber || !isUnlimited;
    byId("deals").toggleAttribute("disabled", hasNumber || level() !== null);
  };
  keepInStep();
  form.oninput = keepInStep;
  form.onsubmit = (event) => {
    event.preventDefault();
    closePanel();
    send({
      do: "deal",
      draw: Number(form.draw.value),
      passes: Number(form.passes.value),
      scoring: form.scoring.value,
      deals: level() ? "fair" : form.deals.value,
      level: level(),
      number: form.number.value,
    });
  };
  openPanel("new");
}
