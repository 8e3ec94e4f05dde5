"""A process that does nothing but draw, and the messages that pass between it and its parent.

The parent writes pickled jobs to its standard input, and reads an answer to each, in order, from
its standard output. It ends when its input does, so it cannot outlive a parent that is killed.
"""

import copyreg
import os
import pickle
import signal
import struct
import sys
import traceback
from contextlib import suppress
from typing import Any

from engine.cards import DECK, Card
from engine.knowledge import Knowledge
from engine.rules import Rules
from renderer.board import warm_up
from renderer.requests import Job

HEADER = struct.Struct("<?I")
"""Begins each answer: whether it is a picture or else a traceback, and its length."""
READY = b"\n"
"""Written once, before the first job is read."""

_CARDS: dict[int, Card | None] = {0: None} | {card: card for card in DECK}


def pack(job: Job) -> bytes:
    return pickle.dumps(job, pickle.HIGHEST_PROTOCOL)


def main() -> None:
    # Ctrl+C and a supervisor signal this process too, but the parent has replies to finish.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    if sys.platform == "linux":
        # Or each job would wake this process on its parent's core, and push the parent off it.
        with suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))
    warm_up()
    jobs = sys.stdin.buffer
    with (
        suppress(EOFError, pickle.UnpicklingError, OSError),
        open(sys.stdout.fileno(), "wb", closefd=False) as answers,
    ):
        answers.write(READY)
        while True:
            answers.flush()
            answers.write(_answer(pickle.load(jobs)))


def _answer(job: Job) -> bytes:
    try:
        drawn, data = True, job()
    except Exception:
        drawn, data = False, traceback.format_exc().encode()
    return HEADER.pack(drawn, len(data)) + data


def _reduce_knowledge(known: Knowledge) -> tuple[Any, ...]:
    """A byte to a card. Pickling each card as an object took several times as long."""
    piles = (*known.down, *known.up, known.stock, known.waste)
    packed = [bytes([card or 0 for card in pile]) for pile in piles]
    rules = known.rules.draw, known.rules.passes, known.rules.scoring.value
    return _knowledge, (rules, packed, known.home, known.pass_number, known.points)


def _knowledge(rules: tuple[Any, ...], packed: list[bytes], *rest: Any) -> Knowledge:
    piles: list[Any] = [tuple([_CARDS[number] for number in pile]) for pile in packed]
    return Knowledge(Rules(*rules), tuple(piles[:7]), tuple(piles[7:14]), *piles[14:], *rest)


copyreg.pickle(Card, lambda card: (Card.parse, (card.code,)))
copyreg.pickle(Knowledge, _reduce_knowledge)
