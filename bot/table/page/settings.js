/** The dialog of settings. Each change is sent at once. */

/** @import {Command, Reply} from "./types.js" */
import { byId, make } from "./dom.js";
import { language, settingsWords } from "./words.js";

const MENUS = /** @type {const} */ (["theme", "language"]);

let wordedIn = "";

/**
 * @param {Reply["settings"]} values
 * @param {(command: Command) => void} send
 */
export function fillSettings(values, send) {
  const form = /** @type {HTMLFormElement} */ (byId("choices"));
  if (wordedIn !== language()) word(form);
  for (const [name, value] of Object.entries(values)) {
    form[name][typeof value === "boolean" ? "checked" : "value"] = value;
  }
  form.onchange = ({ target }) => {
    if (target instanceof HTMLSelectElement) send({ do: "set", [target.name]: target.value });
    if (target instanceof HTMLInputElement)
      send({ do: "set", switches: { [target.name]: target.checked } });
  };
}

/** @param {HTMLFormElement} form */
function word(form) {
  wordedIn = language();
  for (const menu of MENUS) {
    const options = Object.entries(settingsWords()[menu]);
    form[menu].replaceChildren(...options.map(([value, label]) => new Option(label, value)));
  }
  const switches = Object.entries(settingsWords().switches).map(([name, label]) =>
    make("label", "switch", Object.assign(make("input"), { type: "checkbox", name }), label),
  );
  byId("switches").replaceChildren(...switches);
}
