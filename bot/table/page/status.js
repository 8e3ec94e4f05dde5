/** The header's facts and figures, the clock, and which buttons can be pressed. */

/** @import {GameView} from "./types.js" */
/** @import {Game} from "./game.js" */
import { dealLabel } from "./deal-form.js";
import { all, byId } from "./dom.js";
import { isolated, say } from "./words.js";

/** As `LONGEST_GAP` on the server: the most that one pause adds to a casual game's clock. */
const LONGEST_GAP = 120;
/** With no race known. One may be joined on another device. */
const SECONDS_BETWEEN_LOOKS = 15;

export class Status {
  #game;
  /** @type {GameView} The game whose clock is showing. */
  #timed;
  #timedAt = Date.now();
  #raceLine = "";
  #nextLook = 0;

  /** @param {Game} game */
  constructor(game) {
    this.#game = game;
    this.#timed = game.reply.game;
    setInterval(() => this.#drawClock(), 500);
    this.followRace();
  }

  /** Call it with each reply. It keeps asking whether there is a race, and how that stands. */
  followRace() {
    const { race } = this.#game.reply;
    if (race === undefined) return;
    this.#raceLine = race?.line ?? "";
    clearInterval(this.#nextLook);
    const wait = Math.max(100, 1000 * (race?.lookAgainIn ?? SECONDS_BETWEEN_LOOKS));
    this.#nextLook = setInterval(() => document.hidden || this.#game.refresh(), wait);
  }

  draw() {
    const { game, name, options } = this.#game.reply;
    const isClockSet = game.id !== this.#timed.id || game.seconds !== this.#timed.seconds;
    if (isClockSet) this.#timedAt = Date.now();
    this.#timed = game;
    const facts = [...game.facts, isolated(name)].join(" · ");
    byId("facts").textContent = this.#raceLine ? `🏁 ${this.#raceLine}` : facts;
    byId("table").classList.toggle("ranked", game.ranked);
    byId("counts-as-help").hidden = !game.hasHelp;
    byId("stake").hidden = options.scoring !== "vegas";
    byId("deal-again").textContent = say(dealLabel(options.scoring));
    byId("signed-in").textContent = say("signedIn", { name: isolated(name) });
    byId("score").textContent = game.score;
    byId("moves").textContent = String(this.#game.moves);
    byId("board").ariaBusy = String(!this.#game.isSettled);
    this.#drawClock();
    for (const button of all("[data-do]")) {
      // Not `disabled`, which would throw the keyboard's focus off the button.
      button.ariaDisabled = String(!this.allows(button.dataset.do ?? ""));
    }
  }

  /** @param {string} action */
  allows(action) {
    const { outcome, canRedo, canFinish, hasHelp } = this.#game.reply.game;
    if (["hint", "check", "rewind"].includes(action) && !hasHelp) return false;
    if (["undo", "restart", "rewind"].includes(action)) return !outcome && this.#game.moves > 0;
    if (["hint", "check", "resign"].includes(action)) return !outcome;
    if (action === "redo") return !outcome && (canRedo || !this.#game.canMove);
    return action !== "complete" || (!outcome && canFinish);
  }

  #drawClock() {
    const { seconds, outcome, timedWhileAway } = this.#timed;
    const since = outcome ? 0 : (Date.now() - this.#timedAt) / 1000;
    const total = Math.floor(seconds + (timedWhileAway ? since : Math.min(since, LONGEST_GAP)));
    const [hours, minutes] = [Math.floor(total / 3600), Math.floor(total / 60) % 60];
    const padded = (/** @type {number} */ count) => String(count).padStart(2, "0");
    const text = `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(total % 60)}`;
    if (byId("time").textContent !== text) byId("time").textContent = text;
  }
}
