/** The choice of a new game's rules and deal. */

/** @import {Command} from "./types.js" */
import { byId } from "./dom.js";
import { closePanel, openPanel } from "./panels.js";
import { say } from "./words.js";

/**
 * The key of a deal button's label, which shows a Vegas stake.
 * @param {unknown} scoring
 */
export const dealLabel = (scoring) => (scoring === "vegas" ? "dealVegas" : "deal");

/**
 * @param {Record<string, unknown>} options Those to start from.
 * @param {(command: Command) => void} send
 * @param {string} refusal Why those could not be dealt, if they have been tried.
 */
export function chooseDeal(options, send, refusal = "") {
  const form = /** @type {HTMLFormElement} */ (byId("deal"));
  for (const name of ["draw", "passes", "scoring", "deals", "level", "number"]) {
    form[name].value = options[name] ?? "";
  }
  byId("deal-refusal").textContent = refusal;
  const level = () => (form.level.disabled ? null : Number(form.level.value) || null);
  const keepInStep = () => {
    byId("deal-button").textContent = say(dealLabel(form.scoring.value));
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
  if (refusal) byId("deal-refusal").scrollIntoView();
}
