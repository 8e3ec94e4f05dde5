/** A finished game's review: its overview in a dialog, and its moments on the table itself. */

/** @import {Command, Lesson, Line, Move, Review} from "./types.js" */
import { byId, make } from "./dom.js";
import { showNote, speak } from "./message.js";
import { closePanel, openPanel } from "./panels.js";
import { DRAW, play, withStandIns } from "./rules.js";
import { say } from "./words.js";

/** @typedef {(command: Command) => void} Send */

/**
 * @param {Review} review
 * @param {Send} send
 */
export function showReview({ lines, graph, firstMoment }, send) {
  byId("review-lines").replaceChildren(...lines.map(paragraph));
  const picture =
    graph && Object.assign(make("img"), { src: graph.address, alt: graph.description });
  byId("review-graph").replaceChildren(...(picture ? [picture] : []));
  byId("step-through").hidden = firstMoment === null;
  byId("step-through").onclick = () => {
    closePanel();
    send({ do: "moment", after: firstMoment });
  };
  openPanel("review");
}

/** One moment, which takes the game's place on the felt. A move there is a try, and is not kept. */
export class Moment {
  isWaiting = false;
  /** Where the player's draws here have led. */
  #stop = 0;
  #send;
  #moved;

  /**
   * @param {Lesson} lesson
   * @param {Send} send
   * @param {() => void} moved
   */
  constructor(lesson, send, moved) {
    this.lesson = lesson;
    this.#send = send;
    this.#moved = moved;
    this.canMove = lesson.isOpen;
    this.position = withStandIns(this.felt.position);
    byId("lesson-lines").replaceChildren(...lesson.lines.map(paragraph));
    byId("lesson-lines").scrollTop = 0;
    speak(lesson.lines.map(({ parts }) => parts.join("")).join(" "));
    this.#showButtons();
  }

  get felt() {
    return this.lesson.stops[this.#stop];
  }

  /** @param {Move[]} moves */
  play(...[move]) {
    if (!this.canMove) return;
    const after = play(this.position, move);
    if (!after) {
      showNote(say("notAllowed"));
      return;
    }
    // Drawing to a card that had been seen is only the way to a move. Any other draw is the try.
    const { stops, goesRoundTo } = this.lesson;
    const nextStop = this.#stop + 1 < stops.length ? this.#stop + 1 : goesRoundTo;
    if (move === DRAW && nextStop !== null) {
      this.#stop = nextStop;
    } else {
      this.canMove = false;
      this.#send({ do: "moment", after: this.lesson.after, tried: move });
    }
    this.position = after;
    this.#moved();
  }

  #showButtons() {
    const { after, previous, next, isOpen, tryFrom } = this.lesson;
    /** @type {(id: string, command: Command | null) => void} */
    const give = (id, command) => {
      byId(id).ariaDisabled = String(!command);
      byId(id).onclick = () => command && this.#send(command);
    };
    give("previous-moment", previous === null ? null : { do: "moment", after: previous });
    give("next-moment", next === null ? null : { do: "moment", after: next });
    give("lesson-main", isOpen ? { do: "moment", after, answer: true } : { do: "tryFrom", after });
    byId("lesson-main").textContent = isOpen ? say("showMe") : tryFrom;
    byId("lesson-main").hidden = !isOpen && !tryFrom;
  }
}

/** @param {Line} line */
const paragraph = ({ isSmall, parts }) =>
  make(
    "p",
    isSmall ? "small" : "",
    ...parts.map((part, at) => (at % 2 ? make("b", "", part) : part)),
  );
