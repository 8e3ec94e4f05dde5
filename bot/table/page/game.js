/**
 * The game as the server last gave it, with the player's unanswered moves laid on top.
 *
 * Commands are sent one at a time, each with the revision of the reply before it.
 */

/** @import {Command, GameView, Move, Reply} from "./types.js" */
/** @import {Connection} from "./connection.js" */
import { Refused } from "./connection.js";
import { keep, recall } from "./memory.js";
import { DRAW, partsOf, playAll, runFrom, withStandIns } from "./rules.js";

/**
 * @typedef {object} Entry
 * @property {Command} command
 * @property {Move[]} [shown] The moves that are on the table already.
 * @property {boolean} [quiet] Whether the player may go on moving while it waits.
 *
 * @typedef {Pick<GameView, "id" | "revision" | "moves">} Mark How far a game had come.
 *
 * @typedef {object} Listener
 * @property {(moves: Move[]) => void} moved The player has made these moves.
 * @property {(reply: Reply, before: GameView, command: Command) => void} replied
 * @property {() => void} overtaken A waiting move is no longer legal, and was dropped.
 * @property {(refusal: Refused, command: Command) => void} refused
 */

export class Game {
  /** @type {Entry[]} */
  #queue = [];
  #isClosed = false;
  #connection;
  #listener;

  /**
   * @param {Connection} connection
   * @param {Reply} reply
   * @param {Listener} listener
   */
  constructor(connection, reply, listener) {
    this.#connection = connection;
    this.#listener = listener;
    this.reply = reply;
    this.position = withStandIns(reply.game.position);
  }

  get felt() {
    return this.reply.game;
  }

  get isSettled() {
    return !this.#queue.length;
  }

  /** True while the page cannot tell what the position will be, as after Undo. */
  get isWaiting() {
    return !this.#queue.every((entry) => entry.shown || entry.quiet);
  }

  get canMove() {
    return !this.reply.game.outcome && !this.isWaiting;
  }

  get moves() {
    return this.reply.game.moves + this.#queue.flatMap((entry) => entry.shown ?? []).length;
  }

  /**
   * Show the moves at once if they are legal. If not, the server is asked for the reason.
   * @param {Move[]} moves
   */
  play(...moves) {
    const command = { do: "play", moves };
    // A draw means the same in any position, so it can wait its turn unshown.
    if (this.isWaiting && moves.join() === DRAW && !this.reply.game.outcome) this.#add({ command });
    if (!this.canMove) return;
    const after = playAll(this.position, moves);
    if (after) {
      this.position = after;
      this.#add({ command, shown: moves });
      this.#listener.moved(moves);
    } else if (this.isSettled) {
      this.#add({ command, quiet: true });
    }
  }

  /** @param {Command} command */
  send(command) {
    const mayPileUp = ["undo", "redo", "set"].includes(command.do);
    if (mayPileUp || !this.#queue.some((entry) => entry.command.do === command.do)) {
      this.#add({ command });
    }
  }

  /** Catch up with anything that was done in chat or in another tab. */
  refresh() {
    if (this.isSettled) this.#add({ command: { do: "look" }, quiet: true });
  }

  /** Send the moves that were waiting when the page was last left. False if any are lost. */
  sendUnsent() {
    /** @type {{before: Mark, entries: Entry[]} | null} */
    const unsent = JSON.parse(recall("unsent") || "null");
    if (!unsent) return true;
    const { before, entries } = unsent;
    const firstGotThrough = wasCarriedOut(entries[0], before, this.reply.game);
    const goesOn = firstGotThrough || isSame(before, this.reply.game);
    this.#queue = goesOn ? entries.slice(Number(firstGotThrough)) : [];
    const areAllLegal = this.#replayWaitingMoves();
    this.#keepUnsent();
    if (this.#queue.length) void this.#sendFirst();
    return goesOn && areAllLegal;
  }

  /** Nothing is sent after this. */
  close() {
    this.#isClosed = true;
  }

  /** @param {Entry} entry */
  #add(entry) {
    if (this.#isClosed) return;
    if (this.#queue.push(entry) === 1) void this.#sendFirst();
    if (isAMove(entry)) this.#keepUnsent();
  }

  #keepUnsent() {
    const { id, revision, moves } = this.reply.game;
    const entries = this.#queue.filter(isAMove);
    const unsent = { before: { id, revision, moves }, entries };
    keep("unsent", entries.length ? JSON.stringify(unsent) : "");
  }

  async #sendFirst() {
    const entry = this.#queue[0];
    const before = this.reply.game;
    let answer;
    try {
      const onBoard = { game: before.id, revision: before.revision };
      answer = await this.#connection.send({ ...onBoard, ...entry.command });
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      this.#queue = [];
      if (!error.isClosed) this.#keepUnsent(); // They can still be made after a new link.
      this.position = withStandIns(before.position);
      this.#listener.refused(error, entry.command);
      return;
    }
    const hadMoves = this.#queue.some(isAMove);
    let reply = answer.body;
    if (reply.stale && answer.repeated && wasCarriedOut(entry, before, reply.game)) {
      reply = { ...reply, stale: false, note: "", spoken: "" };
      // The player has paid for help, and its words were in the answer that was lost.
      const { do: action } = entry.command;
      if (action === "hint" || action === "check") this.#queue.push({ command: { do: action } });
    }
    const movedOnElsewhere = reply.stale || (entry.quiet && !isSame(before, reply.game));
    const hasEnded = reply.game.outcome && !isSame(before, reply.game);
    const isDerailed = reply.question || hasEnded || (entry.shown && reply.refused);
    this.reply = reply;
    this.#queue = movedOnElsewhere || isDerailed ? [] : this.#queue.slice(1);
    const isOvertaken = !this.#replayWaitingMoves();
    if (hadMoves) this.#keepUnsent();
    if (this.#queue.length) void this.#sendFirst();
    this.#listener.replied(reply, before, entry.command);
    if (isOvertaken) this.#listener.overtaken();
  }

  /** Returns false if one of them can no longer be made. It is dropped, with all after it. */
  #replayWaitingMoves() {
    this.position = withStandIns(this.reply.game.position);
    const waiting = this.#queue.splice(0);
    for (const entry of waiting) {
      const after = playAll(this.position, entry.shown ?? []);
      if (after) {
        this.position = after;
        this.#queue.push(entry);
      } else if (!this.#wentHomeByItself(entry)) {
        return false;
      }
    }
    return true;
  }

  /** @param {Entry} entry */
  #wentHomeByItself({ shown = [] }) {
    const { card, pile } = partsOf(shown[0]);
    const sentHome = this.reply.game.lastTap.includes(shown[0]);
    return shown.length === 1 && (sentHome || runFrom(this.position, card)?.pile === pile);
  }
}

/** @param {Entry} entry */
const isAMove = ({ quiet, command }) => !quiet && ["play", "undo", "redo"].includes(command.do);

/**
 * @param {Mark} one
 * @param {Mark} other
 */
export const isSame = (one, other) => one.id === other.id && one.revision === other.revision;

/**
 * Whether a repeated command was found stale only because its first try had got through.
 * @param {Entry} entry
 * @param {Mark} before
 * @param {GameView} after
 */
function wasCarriedOut({ shown, quiet }, before, after) {
  if (quiet || after.id !== before.id || after.revision !== before.revision + 1) return false;
  return !shown || (after.moves > before.moves && shown.every((m, i) => m === after.lastTap[i]));
}
