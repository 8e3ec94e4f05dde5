/** An open table: it passes the player's actions to the game, and shows what comes of them. */

/** @import {Command, GameView, Lesson, Move, Reply} from "./types.js" */
/** @import {Connection, Refused} from "./connection.js" */
import { Board } from "./board.js";
import { startCascade, stopCascade } from "./cascade.js";
import { changedPiles, uncovered } from "./changes.js";
import { chooseDeal, dealLabel } from "./deal-form.js";
import { byId, pause, wantsMotion } from "./dom.js";
import { Game, isSame } from "./game.js";
import { Hand } from "./hand.js";
import { listenToKeys } from "./keyboard.js";
import { keep, recall } from "./memory.js";
import { endTip, showNote, showOffers, showTip, speak } from "./message.js";
import { ask, closePanel, openPanel, showOdds } from "./panels.js";
import { Pointer } from "./pointer.js";
import { fillResult, showResult } from "./result.js";
import { Moment, showReview } from "./review.js";
import { DRAW, playAll, withStandIns } from "./rules.js";
import { fillSettings } from "./settings.js";
import { Status } from "./status.js";
import { sheet, wear } from "./theme.js";
import { isolated, say, settingsWords, wordPage } from "./words.js";

const LONGEST_AUTO_COMPLETE = 4000;
const CASCADE_BEFORE_THE_RESULT = 1800;
const WAIT_BEFORE_SAYING_SO = 400;

export class Table {
  #game;
  #board;
  #pointer;
  #status;
  #look;
  #connection;
  #showInstead;
  #hasExplainedSeenStock = Boolean(recall("seen-stock-explained"));

  /**
   * @param {Connection} connection
   * @param {Reply} reply
   * @param {(why: string) => void} showInstead Called if the session ends.
   */
  constructor(connection, reply, showInstead) {
    this.#connection = connection;
    this.#showInstead = showInstead;
    this.#game = new Game(connection, reply, {
      moved: (moves) => this.#moved(moves),
      replied: (next, before, command) => this.#replied(next, before, command),
      overtaken: () => showNote(say("overtaken")),
      refused: (refusal, command) => this.#refused(refusal, command),
    });
    this.#look = JSON.stringify(reply.look);
    this.#board = new Board(this.#game);
    this.#status = new Status(this.#game);
    const hand = new Hand(this.#board);
    this.#pointer = new Pointer(this.#board, hand);
    listenToKeys(this.#board, hand, this.#pointer, (action) => this.#perform(action));
    addEventListener("click", ({ target }) => {
      const button = target instanceof Element && target.closest("[data-do]");
      if (button instanceof HTMLElement) this.#perform(button.dataset.do ?? "");
    });
    const catchUp = () => document.hidden || this.#game.refresh();
    addEventListener("focus", catchUp);
    document.addEventListener("visibilitychange", catchUp);

    const isNothingLost = this.#game.sendUnsent();
    if (this.#game.moves) this.#board.cards.withoutGliding(() => this.#draw());
    else this.#deal();
    if (reply.result) showResult(reply.result);
    else if (reply.game.stuck) showNote(say("stuck"));
    else showNote(reply.settings.one_tap ? settingsWords().switches.one_tap : say("welcome"));
    if (!isNothingLost) showNote(say("unsent"));
  }

  /** After a link that did not work, this may be the table of whoever used the browser last. */
  askWhose() {
    const lines = [say("linkUsed"), say("signedIn", { name: isolated(this.#game.reply.name) })];
    const choices = [
      { label: say("playOn"), command: null, tone: "main" },
      { label: say("signOut"), command: { do: "signOut" }, tone: "plain" },
    ];
    ask({ lines, choices }, () => this.#signOut());
  }

  /** @param {string} action The `data-do` of a button. */
  #perform(action) {
    if (!this.#status.allows(action)) return;
    const { game, options, pointer, result, settings } = this.#game.reply;
    const send = this.#send;
    closePanel();
    endTip();
    this.#pointer.letGo();
    if (action === "settings") fillSettings(settings, send);
    if (["more", "help", "settings"].includes(action)) openPanel(action);
    else if (action === "otherDeals") chooseDeal(options, send);
    else if (["again", "deal", "dealVegas"].includes(action)) this.#dealAgain();
    else if (action === "signOut") void this.#signOut();
    else if (action === "result" && result) showResult(result);
    else if (action === "odds" && pointer) showOdds(pointer);
    else if (action === "playHint") this.#game.play(...this.#board.hint);
    else if (action === "resign" && !game.asksBeforeResigning) ask(resignQuestion(), send);
    else if (action !== "close") send({ do: action });
  }

  /** With the last deal's rules. A slip must not lead out of a daily, whose clock runs on. */
  #dealAgain() {
    const { game, options } = this.#game.reply;
    if (game.asksBeforeResigning && !game.outcome) chooseDeal(options, this.#send);
    else void this.#send({ do: "deal", ...options });
  }

  async #signOut() {
    this.#close(say("signedOut"));
    await this.#connection.signOut();
  }

  /** @param {string} why */
  #close(why) {
    this.#game.close();
    this.#showInstead(why);
  }

  /** @param {Command} command */
  #send = async (command) => {
    const { reply } = this.#game;
    this.#game.send(command);
    this.#status.draw();
    await pause(WAIT_BEFORE_SAYING_SO);
    if (this.#game.reply === reply && !this.#game.isSettled) showNote(say("working"));
  };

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
    if (hasChanged || !["look", "set"].includes(command.do)) this.#showLesson(reply.lesson);
    else if (this.#board.playing instanceof Moment)
      this.#board.hint = this.#board.playing.lesson.better;
    this.#pointer.keepUp();

    if (isOwnMove) {
      // The player can see their own move, so only a screen reader is told of it.
      speak(`${reply.spoken} ${uncovered(before, game)}`.trim());
      this.#explainSeenStock();
    } else if (hasChanged || command.do !== "look") {
      const changes = game.id === before.id && !game.outcome ? changedPiles(before, game) : "";
      showNote(reply.note, `${reply.spoken} ${changes}`.trim());
    }
    if (game.stuck && hasChanged && !reply.pointer) showNote(say("stuck"));
    if (hasChanged) stopCascade();

    if (game.outcome && (hasChanged || command.do === "daily")) void this.#end(reply, before);
    else if (game.id !== before.id) this.#deal();
    else this.#draw(isOwnMove ? game.lastTap : []);
    if (reply.result) fillResult(reply.result);
    if (reply.review) showReview(reply.review, this.#send);
    if (reply.question) ask(reply.question, this.#send);
  }

  /**
   * @param {Refused} refusal
   * @param {Command} command
   */
  #refused({ isClosed, message }, command) {
    const { playing } = this.#board;
    this.#board.hint = [];
    if (playing instanceof Moment) this.#showLesson(playing.lesson);
    this.#pointer.keepUp();
    this.#draw();
    if (command.do === "set") closePanel();
    if (isClosed) this.#close(message);
    else if (command.do === "deal") chooseDeal(command, this.#send, message);
    else showNote(message);
  }

  /** @param {Lesson | null} lesson With null, the game is back on the felt. */
  #showLesson(lesson) {
    const board = this.#board;
    board.playing = lesson ? new Moment(lesson, this.#send, () => this.#draw()) : this.#game;
    board.mistake = lesson?.mistake ?? [];
    byId("table").classList.toggle("reviewing", Boolean(lesson));
    if (!lesson) return;
    if (!byId("lesson").contains(document.activeElement)) byId("lesson-lines").focus();
    board.hint = lesson.better;
    board.chosen = null;
    stopCascade();
  }

  /** Once in each browser, when the first of its cards appears. */
  #explainSeenStock() {
    const { game, look } = this.#game.reply;
    const isShowing = look.seenStock && game.position.waste.length > 0;
    if (this.#hasExplainedSeenStock || !isShowing || byId("note").textContent) return;
    this.#hasExplainedSeenStock = true;
    keep("seen-stock-explained", "yes");
    showTip(say("seenAbout"));
  }

  /**
   * Settings can be changed in chat too, so they arrive with every reply.
   * @param {Reply} reply
   */
  async #followSettings({ look, settings }) {
    if (this.#game.isSettled && byId("settings").hasAttribute("open"))
      fillSettings(settings, this.#send);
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
    const isBusy = document.querySelector("dialog[open]") || this.#board.playing !== this.#game;
    if (result && isCurrent() && !isBusy) showResult(this.#game.reply.result ?? result);
  }

  /** @param {Move[]} [tap] */
  #draw(tap) {
    this.#board.draw(tap);
    this.#status.draw();
    showOffers(this.#offers());
  }

  /** The buttons that only some positions call for. */
  #offers() {
    const { game, pointer, options } = this.#game.reply;
    const deal = dealLabel(options.scoring);
    if (this.#board.playing !== this.#game) return [];
    if (game.outcome) return [deal, "result", "review"];
    if (game.canFinish) return ["complete"];
    if (this.#board.hint.length) {
      return [pointer?.drawsOn ? "next" : "playHint", ...(pointer?.options.length ? ["odds"] : [])];
    }
    if (!game.stuck && !pointer?.lost) return [];
    if (!game.hasHelp) return ["restart", "resign"];
    const hasWayBack = game.moves > 0 && (pointer?.rewind ?? true);
    return hasWayBack ? ["rewind", "restart", deal] : [deal];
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
