"""Why a text is not a deal or a position. Only the command line, which is English, shows these."""

from engine.messages import Code


class BadText(Code):
    NOT_A_CARD = "{text} is not a card: write a rank and a suit, as 7H or 10♠."
    NOT_A_NUMBER = "{text} is not a whole number."
    UNKNOWN_FIELD = "{text} is not one of the fields {fields}."
    FIELD_TWICE = "The field {name} is given twice."
    BLANK_IN_VIEW = (
        "There can be no ?? in {place}: it stands for a face-down card, or one in the stock."
    )
    TOO_MANY_BLANKS = (
        "{count} cards are ??, and a verdict needs them all. "
        "klondike coach gives the odds without them."
    )


class Impossible(Code):
    """The rules could not produce this position."""

    COLUMNS = "Klondike has 7 columns; this has {count}."
    NOTHING_FACE_UP = "Column {column} needs a face-up card."
    TOO_DEEP = "Column {column} has more than 6 face-down cards."
    NOT_A_RUN = (
        "Column {column} must build down in alternating colours, "
        "unless its first cards are marked as face down."
    )
    STOCK_TOO_LARGE = "The stock and the waste hold at most 24 cards together."
    NO_SUCH_PASS = "These rules have no pass {number}."
    REPEATED = "No card may appear twice (repeated: {cards})."
    NOT_52 = (
        "This has {count} cards, not 52. "
        "Write ?? for each unseen card, in the stock as well as in the columns."
    )


class BadFormat(Code):
    """The text breaks a rule of the format that it seems to be in."""

    UNKNOWN = (
        "This is not a deal in any format that klondike reads. "
        "Give a deal's number, from 1 to {last}, or its 52 cards, or a position."
    )
    XML = (
        "This is XML, such as KPat saves, which klondike does not read. "
        "Write the cards as a position, with ?? for each that you have not seen."
    )
    TOO_LONG = "The text is too long to be a deal."
    GAME_NUMBER = "Another program's game number does not give its cards. Paste those."
    NOT_52 = "A deal is a number from 1 to {last}, or 52 cards; this has {count}."
    ROWS_OR_COLUMNS = (
        "52 separate cards could be two different deals. Add --format columns if they run "
        "down each column in turn, or --format rows if they are in the order of dealing."
    )
    NOT_156_DIGITS = "A deal in digits has 156 of them; this has {count} characters."
    BAD_DIGITS = "Card {number} is {text}, but should be a rank of 01 to 13 and a suit of 1 to 4."
    BRACKETS_NOT_FIRST = "In column {column}, the cards in <> must come first."
    BROKEN_JSON = "This is not whole JSON: {cause}."
    NO_TABLEAU = 'Solvitaire\'s JSON is an object with a list of "tableau piles".'
    UNKNOWN_PART = "{text} is not a part of a Klondike deal."
    DOWN_ON_UP = "Column {column} has a face-down card on a face-up one."
    NOT_A_PILE = 'In Solvitaire\'s JSON, a pile is a list such as ["8s", "10C"].'
