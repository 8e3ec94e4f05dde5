/** Getting in: spend the link if there is one, fetch the game, and open the table. */

import { Connection, Refused } from "./connection.js";
import { byId } from "./dom.js";
import { ignoreSecondPresses } from "./double-press.js";
import { speak } from "./message.js";
import { closePanel } from "./panels.js";
import { Table } from "./table.js";
import { wear } from "./theme.js";
import { say, wordPage } from "./words.js";

const connection = new Connection((why) => {
  const banner = byId("offline");
  if (banner.textContent !== why) banner.textContent = why;
  banner.hidden = !why;
  if (!why) speak(say("online"));
  else if (isEntering) showInstead(why);
});
let isEntering = true;

/** @param {string} text Shown in place of the table. */
function showInstead(text) {
  closePanel();
  byId("table").hidden = true;
  byId("closed").hidden = false;
  byId("closed").textContent = text;
}

async function enter() {
  const link = location.hash.slice(1, 200);
  history.replaceState(null, "", location.pathname);
  /** @type {Refused | null} */
  let badLink = null;
  try {
    if (link) await connection.redeem(link);
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    badLink = error; // A second press on the same link finds the session of the first.
  }
  try {
    // A link is a wish to play, and may deal. A reload shows what was there.
    const { body: reply } = await connection.send({ do: link && !badLink ? "resume" : "look" });
    wordPage(reply.words);
    await wear(reply.look);
    byId("closed").hidden = true;
    byId("table").hidden = false;
    isEntering = false;
    const table = new Table(connection, reply, showInstead);
    if (badLink) table.askWhose();
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    showInstead((badLink ?? error).message);
  }
}

// A link opened in this same tab changes only the fragment, which loads nothing by itself.
addEventListener("hashchange", () => location.reload());
ignoreSecondPresses();
showInstead(say("working"));
await enter();
