"""Made-up languages: one in which any English left over stands out, and the longest of all."""

import re
from gettext import NullTranslations
from string import ascii_letters

from babel import Locale

import bot.locales
from bot.locales import languages, reader_for
from bot.locales.formats import LocalFormats
from engine.language import Reader

TAG = "uk"
"""Discord knows it, and its dates have no Latin letters either."""
_CYRILLIC = str.maketrans(ascii_letters, "".join(chr(0x410 + n) for n in range(52)))
_SAME_IN_EVERY_LANGUAGE = re.compile(
    r"(?:Africa|America|Asia|Atlantic|Europe|Pacific)/\w+|"  # The id of a time zone.
    r"\{\w+\}|<t:\d+:\w>|https?://\S+|\b[AJQK](?=[♣♦♥♠])|\bplayer\d+"
    r"|\bUTC\b|Berlin|New York"
)


class Pseudo(NullTranslations):
    """English in Cyrillic letters."""

    def __init__(self):
        super().__init__()
        self.asked = set()
        """Each message that was looked up, with its context."""

    def pgettext(self, context, message):
        self.asked.add((message, context))
        return re.sub(
            r"(\{\w+\})|\w+", lambda word: word[1] or word[0].translate(_CYRILLIC), message
        )

    def gettext(self, message):
        return self.pgettext(None, message)

    def ngettext(self, msgid1, msgid2, n):
        return self.pgettext(None, msgid1)


class Longest(NullTranslations):
    """Each message in whichever real language takes the most characters for it."""

    def __init__(self):
        super().__init__()
        self._real = [reader_for(tag).catalogue for tag in languages()]

    def pgettext(self, *key):
        return max((each.pgettext(*key) for each in self._real), key=len)

    def gettext(self, message):
        return max((each.gettext(message) for each in self._real), key=len)

    def ngettext(self, *key):
        return max((each.ngettext(*key) for each in self._real), key=len)


def install(monkeypatch, catalogue):
    """Make `catalogue` the language of `TAG`, and return it."""
    pseudo, real = Reader(TAG, catalogue, formats=LocalFormats(Locale(TAG))), bot.locales._reader
    monkeypatch.setattr(bot.locales, "_reader", lambda tag: pseudo if tag == TAG else real(tag))
    return pseudo.catalogue


def english_in(texts):
    """Those of `texts` that did not come whole from the catalogue."""
    names = re.compile("|".join(map(re.escape, languages().values())))
    return {
        text
        for text in texts
        if re.search("[A-Za-z]", names.sub("", _SAME_IN_EVERY_LANGUAGE.sub("", text)))
    }
