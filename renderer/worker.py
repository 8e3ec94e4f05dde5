"""A process that does nothing but draw, and the messages that pass between it and its parent.

The parent writes pickled jobs to its standard input, and reads from its standard output: one line
when the process is ready, and then an answer to each job, in order. The process ends when its input
does, so it cannot outlive a parent that is killed.
"""

import copyreg
import os
import pickle
import signal
import struct
import sys
import traceback
from contextlib import suppress

from engine.cards import Card
from renderer.board.picture import warm_up
from renderer.requests import Job

HEADER = struct.Struct("<?I")
"""Begins each answer: whether it is a picture or else a traceback, and its length."""

# A card travels as its code, and not with all its attributes.
copyreg.pickle(Card, lambda card: (Card.parse, (card.code,)))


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
        answers.write(b"Ready\n")
        while True:
            answers.flush()
            answers.write(_answer(pickle.load(jobs)))


def _answer(job: Job) -> bytes:
    try:
        drawn, data = True, job()
    except Exception:
        drawn, data = False, traceback.format_exc().encode()
    return HEADER.pack(drawn, len(data)) + data
