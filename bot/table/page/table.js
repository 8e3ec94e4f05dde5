/** An open table: it passes the player's actions to the game, and shows what comes of them. */

/** @import {Command, GameView, Move, Reply} from "./types.js" */
/** @import {Connection, Refused} from "./connection.js" */
import { Board } from "./board.js";
import { startCascade, stopCascade } from "./cascade.js";
import { pause, wantsMotion } from "./dom.js";
import { Game, isSame } from "./game.js";
import { Hand } from "./hand.js";
import { listenToKeys } from "./keyboard.js";
import { showNote, showOffers, speak } from "./message.js";
import { ask, chooseDeal, closePanel, openPanel, showOdds, showResult } from "./panels.js";
import { Pointer } from "./pointer.js";
import { DRAW, playAll, withStandIns } from "./rules.js";
import { Status } from "./status.js";
import { sheet, wear } from "./theme.js";
import { inWords, say, wordPage } from "./words.js";

const LONGEST_AUTO_COMPLETE = 4000;
const CASCADE_BEFORE_THE_RESULT = 1800;
const WAIT_BEFORE_SAYING_SO = 400;

export class Table {
  #game;
  #board;
  #pointer;
  #status;
  #look;

  /**
   * @param {Connection} connection
   * @param {Reply} reply
   * @param {(why: string) => void} close Called if the session ends.
   */
  constructor(connection, reply, close) {
    this.#game = new Game(connection, reply, {
      moved: (moves) => this.#moved(moves),
      replied: (next, before, command) => this.#replied(next, before, command),
      overtaken: () => showNote(say("overtaken")),
      refused: (refusal) => (refusal.isClosed ? close(refusal.message) : this.#refused(refusal)),
    });
    this.#look = JSON.stringify(reply.look);
    this.#board = new Board(this.#game);
    this.#status = new Status(this.#game);
    const hand = new Hand(this.#game, this.#board);
    this.#pointer = new Pointer(this.#game, this.#board, hand);
    listenToKeys(this.#board, hand, (action) => this.#perform(action));
    addEventListener("click", ({ target }) => {
      const button = target instanceof Element && target.closest("[data-do]");
      if (button instanceof HTMLElement) this.#perform(button.dataset.do ?? "");
    });
    const catchUp = () => document.hidden || this.#game.refresh();
    addEventListener("focus", catchUp);
    document.addEventListener("visibilitychange", catchUp);

    if (reply.game.moves) this.#board.cards.withoutGliding(() => this.#draw());
    else this.#deal();
    if (reply.result) showResult(reply.result);
    else showNote(say(reply.game.stuck ? "stuck" : "welcome"));
  }

  /** @param {string} action The `data-do` of a button. */
  #perform(action) {
    if (!this.#status.allows(action)) return;
    const { game, options, pointer, result } = this.#game.reply;
    const send = (/** @type {Command} */ command) => this.#send(command);
    closePanel();
    if (action === "new" || action === "newGame") chooseDeal(options, send);
    else if (action === "more" || action === "help") openPanel(action);
    else if (action === "result" && result) showResult(result);
    else if (action === "odds" && pointer) showOdds(pointer);
    else if (action === "playHint") this.#game.play(...this.#board.hint);
    else if (action === "resign" && !game.asksBeforeResigning) ask(resignQuestion(), send);
    else if (action !== "close") send({ do: action });
  }

  /** @param {Command} command */
  async #send(command) {
    const { reply } = this.#game;
    this.#game.send(command);
    this.#status.draw();
    await pause(WAIT_BEFORE_SAYING_SO);
    if (this.#game.reply === reply && !this.#game.isSettled) showNote(say("working"));
  }

  /** @param {Move[]} moves */
  #moved(moves) {
    const board = this.#board;
    const followsHint = moves.every((move, index) => move === board.hint[index]);
    board.hint = followsHint ? board.hint.slice(moves.length) : [];
    board.chosen = null;
    if (!board.hint.length) showNote("");
    this.#draw(moves);
  }

  /**
   * @param {Reply} reply
   * @param {GameView} before
   * @param {Command} command
   */
  #replied(reply, before, command) {
    const { game } = reply;
    const hasChanged = !isSame(game, before);
    const isOwnMove = command.do === "play" && !reply.stale && !reply.refused;
    if (reply.words) wordPage(reply.words);
    void this.#followSettings(reply);
    this.#status.followRace();
    const stillToMake = this.#board.hint.filter((move) => move === DRAW || !wentHome(game, move));
    const hint = reply.pointer?.moves ?? (hasChanged && !isOwnMove ? [] : stillToMake);
    this.#board.hint = playAll(this.#game.position, hint.slice(0, 1)) ? hint : [];
    this.#pointer.keepUp();

    if (isOwnMove) {
      // The player can see their own move, so only a screen reader is told of it.
      speak(`${reply.spoken} ${turnedUp(before, game)}`.trim());
    } else if (hasChanged || command.do !== "look") {
      showNote(reply.note, reply.spoken);
    }
    if (game.stuck && hasChanged && !reply.pointer) showNote(say("stuck"));
    if (hasChanged) stopCascade();

    if (game.outcome && (hasChanged || command.do === "daily")) void this.#end(reply, before);
    else if (game.id !== before.id) this.#deal();
    else this.#draw(isOwnMove ? game.lastTap : []);
    if (reply.question) ask(reply.question, (answer) => this.#send(answer));
  }

  /** @param {Refused} refusal */
  #refused(refusal) {
    this.#board.hint = [];
    this.#pointer.keepUp();
    this.#draw();
    showNote(refusal.message);
  }

  /**
   * Settings are changed in chat, and arrive with every reply.
   * @param {Reply} reply
   */
  async #followSettings({ look }) {
    if (JSON.stringify(look) === this.#look) return;
    this.#look = JSON.stringify(look);
    await wear(look);
    this.#board.lookAgain();
  }

  #deal() {
    closePanel();
    this.#board.chosen = null;
    this.#board.cards.deal(this.#board.layout, this.#game.position);
    this.#draw();
  }

  /**
   * Play out any auto-complete, let the cards fly if the game has just been won, give the result.
   * @param {Reply} reply
   * @param {GameView} before
   */
  async #end(reply, before) {
    const { game, finish, result } = reply;
    const isCurrent = () => isSame(this.#game.reply.game, game);
    const celebrates = game.outcome === "won" && game.id === before.id && wantsMotion();
    showOffers([]);
    for (const position of celebrates && finish ? finish : []) {
      if (!isCurrent()) break;
      this.#board.frame = withStandIns(position);
      this.#board.draw();
      await pause(Math.min(90, LONGEST_AUTO_COMPLETE / (finish?.length ?? 1)));
    }
    this.#board.frame = null;
    this.#draw(finish ? [] : game.lastTap);
    if (celebrates) {
      await this.#board.cards.atRest();
      if (isCurrent()) startCascade(this.#board.layout, sheet);
      await pause(CASCADE_BEFORE_THE_RESULT);
    }
    if (result && isCurrent() && !document.querySelector("dialog[open]")) showResult(result);
  }

  /** @param {Move[]} [tap] */
  #draw(tap) {
    this.#board.draw(tap);
    this.#status.draw();
    showOffers(this.#offers());
  }

  /** The buttons that only some positions call for. */
  #offers() {
    const { game, pointer } = this.#game.reply;
    if (game.outcome) return ["newGame", "result"];
    if (game.canFinish) return ["complete"];
    if (this.#board.hint.length) {
      return [pointer?.drawsOn ? "next" : "playHint", ...(pointer?.options.length ? ["odds"] : [])];
    }
    if (!game.stuck && !pointer?.lost) return [];
    if (!game.hasHelp) return ["restart", "resign"];
    const hasWayBack = game.moves > 0 && (pointer?.rewind ?? true);
    return hasWayBack ? ["rewind", "restart", "newGame"] : ["newGame"];
  }
}

/**
 * Whether autoplay has just made this move for the player.
 * @param {GameView} game
 * @param {Move} move
 */
const wentHome = (game, move) => game.lastTap.slice(1).includes(move);

const resignQuestion = () => ({
  lines: [say("resignQuestion")],
  choices: [
    { label: say("playOn"), command: null, tone: "plain" },
    { label: say("resignYes"), command: { do: "resign" }, tone: "danger" },
  ],
});

/**
 * @param {GameView} before
 * @param {GameView} after
 */
function turnedUp(before, { position }) {
  return position.up
    .filter((up, at) => up.length && position.down[at].length < before.position.down[at].length)
    .map(([card]) => say("turnedUp", { card: inWords(card) }))
    .join(" ");
}
