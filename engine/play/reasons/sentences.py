"""All that a reason can say. A new sentence needs its check in `tests/claims.py`."""

from __future__ import annotations

from engine.messages import Code, later, later_n


class Gain(Code):
    WINS = later("This wins the game.")
    SURE_WIN = later("No card is left to guess, and playing {card} keeps a sure win.")
    SURE_WIN_AHEAD = later("No card is left to guess, and drawing leads to a sure win.")

    KEEPS_PLACE = later("Holding {card} back keeps the place on {parent} open for {rival}.")
    KEEPS_COLUMN = later("Holding {card} back keeps the empty column open for {rival}.")
    KEEPS_PLACE_FOR_UNSEEN = later(
        "Holding {card} back keeps the place on {parent} open for a card that is still unseen."
    )
    FREE_LOOK = later(
        "The next recycle is free, so you can see the stock before you decide on {card}."
    )
    PAID_LOOK = later_n(
        "For a recycle that costs up to {n} point, "
        "you can see the stock before you decide on {card}.",
        "For a recycle that costs up to {n} points, "
        "you can see the stock before you decide on {card}.",
    )
    CAN_WAIT = later("{card} can still make its move after you have seen another card.")
    DRAW_FOR = later("The unseen stock may hold a place for {card}.")
    MAY_GO_HOME = later_n(
        "Drawing may show the one unseen card that can go home.",
        "Drawing may show one of the {n} unseen cards that can go home.",
    )
    MAY_PLAY = later_n(
        "Drawing may show the one unseen card that can be played.",
        "Drawing may show one of the {n} unseen cards that can be played.",
    )
    STILL_UNSEEN = later_n(
        "The stock still has {n} card that you have not seen.",
        "The stock still has {n} cards that you have not seen.",
    )

    UNCOVERS = later_n(
        "{card} is holding down the last hidden card of its column.",
        "{card} is holding down {n} hidden cards.",
    )
    # Translators: Follows "7♥ is holding down 4 hidden cards."
    DEEPER = later_n(
        "{rival} fits there too, but covers only {n} hidden card.",
        "{rival} fits there too, but covers only {n} hidden cards.",
    )
    NO_RIVAL = later("No other card showing needs the place on {parent}.")
    SAFE = later("No card needs {card} in a column any more.")
    BANKS = later("Sending {card} home banks {amount}.")
    PLACE_FOR = later("This makes a place for {waiting}.")
    PLACE_FOR_COVER = later_n(
        "This makes a place for {waiting}, which covers {n} hidden card.",
        "This makes a place for {waiting}, which covers {n} hidden cards.",
    )
    HOME_FOR = later("This lets {waiting} go home.")
    COLUMN_FOR = later("This empties a column for {waiting}.")
    IN_REACH = later("With {card} out of the stock, drawing can reach {waiting}.")
    NEXT_IN_WASTE = later("Under {card} in the waste is {waiting}, which can be played next.")
    # Translators: {waiting} lies on hidden cards, and more moves will free it.
    PLAN_TO_FREE = later("The plan is to get {waiting} off its hidden cards.")
    PLAN_TO_BANK = later("The moves that follow can bank {amount}.")
    STRAIGHT_HOME = later("Sending {card} straight home saves the move to a column.")
    SAVES = later("Once {card} is covered in the waste, it may not come round again.")
    ON_THE_WAY = later("Playing {card} as it passes saves a trip round the stock.")

    EMPTIES = later("This empties a column, which only a King can fill.")
    REGROUPS = later("Taking {card} out of the stock changes which cards the next pass shows.")
    PLACE_FOR_UNSEEN = later("In a column, {card} can take a card that is still unseen.")
    GOES_HOME = later("{card} is the next of its suit to go home.")
    FITS = later("A column has a place for {card}.")


class Cost(Code):
    TAKES_PLACE = later("But {rival} could have used the place on {parent}.")
    TAKES_COLUMN = later("But {rival} could have used the empty column.")
    LOSES_PLACE = later("But {rival} could have been played on {card}.")
    OUT_OF_REACH = later("But drawing will no longer reach {lost}.")
    USES_PASS = later("But this uses up a pass through the stock.")
    NOT_NEEDED = later("But {waiting} can be freed without moving {card}.")
    PASSES_BY = later("But {lost} may not come round again.")
    COMES_BACK = later("But coming back for {lost} takes a trip round the stock.")
    PUTS_OFF = later("But {card} could turn up a hidden card now.")


class Reason(Code):
    # Translators: two whole sentences, what a move gains and then what it gives up or also gains.
    BOTH = later("{first} {second}")
