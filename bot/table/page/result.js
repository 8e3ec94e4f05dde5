/** The dialog at the end of a game: how it went, who leads, and the text to share. */

/** @import {Leader, Result} from "./types.js" */
import { byId, make } from "./dom.js";
import { openPanel } from "./panels.js";
import { say } from "./words.js";

/** @param {Result} result */
export function showResult(result) {
  fillResult(result);
  byId("copy").textContent = say("copy");
  openPanel("result");
}

/**
 * A race's places can change while the dialog is open.
 * @param {Result} result
 */
export function fillResult({ title, place, figures, lines, leaders, share }) {
  byId("result-title").textContent = title;
  byId("result-place").textContent = place;
  byId("result-figures").replaceChildren(
    ...figures.map(([name, value]) => make("div", "", make("dt", "", name), make("dd", "", value))),
  );
  byId("result-lines").replaceChildren(...lines.map((line) => make("p", "", line)));
  byId("leaders").hidden = !leaders;
  byId("leaders-title").textContent = leaders?.title ?? "";
  byId("leaders-rows").replaceChildren(...(leaders?.rows ?? []).map(leaderRow));
  byId("share").hidden = byId("copy").hidden = !share;
  if (byId("share").textContent !== share) byId("share").textContent = share;
  byId("copy").onclick = () => copy(share);
}

/** @param {Leader} leader */
const leaderRow = ({ mark, name, figures, isOwn }) =>
  make(
    "li",
    isOwn ? "own" : "",
    make("span", "", mark),
    make("bdi", "", name),
    make("span", "small", figures),
  );

/** @param {string} text */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    byId("copy").textContent = say("copied");
  } catch {
    // Some apps' own browsers refuse, and a page without HTTPS has no clipboard.
    byId("share").scrollIntoView({ block: "nearest" });
    getSelection()?.selectAllChildren(byId("share"));
    byId("copy").textContent = say("copyByHand");
  }
}
