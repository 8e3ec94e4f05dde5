/**
 * The shapes that the modules share. Those of a reply are made in `bot/table/views.py`.
 *
 * @typedef {string} Card A code such as `TH`, or, for an unseen card, a stand-in that starts `?`.
 * @typedef {string} Move `D`, `7H-3` or `AS-F`.
 * @typedef {string} Pile `S` (stock), `W` (waste), `1` to `7`, or `F` and a suit, as `FH`.
 * @typedef {{x: number, y: number}} Point
 * @typedef {Point & {width: number, height: number}} Box
 * @typedef {{pile: Pile, cards: Card[]}} Run Cards that move together, the deepest first.
 * @typedef {{do: string, moves?: Move[], [field: string]: unknown}} Command
 */

/**
 * @template [C=Card]
 * @typedef {object} Position `stock[0]` is drawn next; every other pile ends in its top card.
 * @property {number} draw
 * @property {number | null} recycles How many are left; null if there is no limit.
 * @property {C[][]} down
 * @property {Card[][]} up
 * @property {C[]} stock
 * @property {Card[]} waste
 * @property {number[]} home Heights, in the order clubs, diamonds, hearts, spades.
 */

/**
 * @typedef {object} Felt
 * @property {Position<Card | null>} position
 * @property {number[]} reach For the waste, then the stock: 0 never, 1 next pass, 2 this pass.
 * @property {string} drawLabel
 * @property {string} recycleCost As `-100`, or `1 move` in a ranked game. Empty if it is free.
 *
 * @typedef {object} Playable What the felt shows, and moves are made on.
 * @property {Position} position
 * @property {Felt} felt
 * @property {boolean} canMove
 * @property {boolean} isWaiting Whether it cannot be moved in until the server has answered.
 * @property {(...moves: Move[]) => void} play
 */

/**
 * @typedef {Felt & GameFacts} GameView
 *
 * @typedef {object} GameFacts
 * @property {number} id
 * @property {number} revision
 * @property {Move[]} lastTap
 * @property {string[]} facts
 * @property {string} score
 * @property {number} moves
 * @property {number} seconds
 * @property {boolean} timedWhileAway
 * @property {boolean} hasHelp
 * @property {boolean} ranked Whether it is played for the fewest moves.
 * @property {boolean} asksBeforeResigning Whether the server does, so that the page need not.
 * @property {boolean} canRedo
 * @property {boolean} canFinish
 * @property {boolean} stuck
 * @property {"won" | "lost" | null} outcome
 */

/**
 * @typedef {{sheet: string, colours: Record<string, string>, leftHanded: boolean,
 *   seenStock: boolean}} Look
 * @typedef {{label: string, command: Command | null, tone: string}} Choice
 * @typedef {{lines: string[], choices: Choice[]}} Question
 * @typedef {{odds: string, name: string, reason: string, spoken: string}} Option
 * @typedef {{mark: string, name: string, figures: string, isOwn: boolean}} Leader
 * @typedef {{title: string, place: string, figures: [string, string][], lines: string[],
 *   leaders: {title: string, rows: Leader[]} | null, share: string}} Result
 * @typedef {{language: string, cards: Record<Card, string>, texts: Record<string, string>,
 *   settings: Record<"switches" | "theme" | "language", Record<string, string>>}} Words
 */

/**
 * @typedef {{isSmall: boolean, parts: string[]}} Line Every second part is bold.
 * @typedef {{lines: Line[], graph: {address: string, description: string} | null,
 *   firstMoment: number | null}} Review
 *
 * @typedef {object} Lesson A moment of a review. Each is known by the moves that lead to it.
 * @property {Line[]} lines
 * @property {number} after
 * @property {number | null} previous
 * @property {number | null} next
 * @property {boolean} isOpen Whether the player is to find a better move.
 * @property {Felt[]} stops Its position, and then each that drawing seen cards leads to.
 * @property {number | null} goesRoundTo The stop after the last, unless a new card comes first.
 * @property {Move[]} mistake
 * @property {Move[]} better
 * @property {string} tryFrom The label of that button, if it is on offer.
 */

/**
 * @typedef {object} Pointer What help points at.
 * @property {Move[]} moves
 * @property {boolean} drawsOn Whether the hint is to draw until a card can be played.
 * @property {Option[]} options The coach's, best first.
 * @property {string} heading What their figures are.
 * @property {boolean} lost
 * @property {boolean} rewind
 */

/**
 * @typedef {object} Reply
 * @property {GameView} game
 * @property {string} name
 * @property {Look} look
 * @property {Record<string, string | boolean>} settings
 * @property {Record<string, string | number>} options Those of the player's last deal.
 * @property {string} note
 * @property {string} spoken The note, with its cards in words.
 * @property {boolean} refused
 * @property {boolean} stale
 * @property {Question | null} question
 * @property {Pointer | null} pointer
 * @property {Position<Card | null>[] | null} finish Each position of an auto-complete.
 * @property {Review | null} review
 * @property {Lesson | null} lesson
 * @property {Result} [result]
 * @property {{line: string, lookAgainIn: number} | null} [race] Left out if it was not looked up.
 * @property {Words} [words] Sent when the player's language is not the page's.
 */

export {};
