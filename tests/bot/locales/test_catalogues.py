"""The catalogues, the script that keeps them, and what Babel writes."""

import logging
from datetime import date

import pytest
from babel.messages import Catalog

import bot.locales
from bot.chat.game.typing_moves import vocabulary_of
from bot.chat.social.dates import read_date
from bot.chat.social.time_zones import read_zone
from bot.locales import languages, reader_for
from bot.locales.catalogues import read
from engine import language
from engine.cards import Card
from engine.language import reading_as, say, say_n
from engine.messages import meaning
from engine.notation.grammar import read_steps
from engine.notation.vocabulary import ENGLISH
from scripts import extraction, translations

HEADER = """msgid ""
msgstr ""
"Language: it\\n"
"Content-Type: text/plain; charset=utf-8\\n"
"Plural-Forms: nplurals=2; plural=(n != 1);\\n"

"""
DREW = 'msgid "Drew {card}."\nmsgstr "Hai pescato {card}."\n\n'
MOVES = (
    'msgid "{n} move"\nmsgid_plural "{n} moves"\nmsgstr[0] "una mossa"\nmsgstr[1] "{n} mosse"\n\n'
)
PLAY = 'msgctxt "slash command"\nmsgid "Play"\nmsgstr "Gioca, è facile"\n\n'
ITALIAN = HEADER + DREW + MOVES + PLAY


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """An empty one, in the place of bot/locales."""
    for module in (bot.locales, translations):
        monkeypatch.setattr(module, "FOLDER", tmp_path)
    for name in ("_files", "_reader"):
        monkeypatch.setattr(bot.locales, name, getattr(bot.locales, name).__wrapped__)
    return tmp_path


@pytest.fixture
def template(monkeypatch):
    """The messages of a very small bot."""
    template = Catalog()
    template.add("Drew {card}.")
    template.add(("{n} move", "{n} moves"))
    template.add("Play", context="slash command")
    monkeypatch.setattr(translations, "extract", lambda: template)
    return template


@pytest.mark.parametrize(
    ("noun", "counts"),
    [("ход", (1, 21, 101)), ("хода", (2, 4, 22, 134)), ("ходов", (0, 5, 11, 12, 14, 111, 120))],
)
def test_russian_has_three_plural_forms(noun, counts):
    with reading_as(reader_for("ru")):
        assert [say_n("{n} move", "{n} moves", n) for n in counts] == [
            f"{n} {noun}" for n in counts
        ]


@pytest.mark.parametrize(
    ("locale", "expected"),
    [
        ("de", "0 Züge, 1 Zug, 2 Züge"),
        ("es-419", "0 jugadas, 1 jugada, 2 jugadas"),
        ("fr", "0 coup, 1 coup, 2 coups"),
        ("pt-BR", "0 jogadas, 1 jogada, 2 jogadas"),
        ("tr", "0 hamle, 1 hamle, 2 hamle"),
    ],
)
def test_each_language_has_its_own_rule_for_none(locale, expected):
    with reading_as(reader_for(locale)):
        assert ", ".join(say_n("{n} move", "{n} moves", n) for n in range(3)) == expected


def test_turkish_keeps_its_dotted_and_dotless_i_and_reads_either():
    with reading_as(reader_for("tr")) as turkish:
        assert (say("Hint"), say("Easy"), say("Practice")) == ("İpucu", "Kolay", "Alıştırma")
        assert language.card_in_words(Card.parse("QC")) == "sinek kız"
        vocabulary = vocabulary_of(turkish.catalogue)
        for typed in ("sinek kız", "SİNEK KIZ", "SINEK KIZ", "sinek kiz", "Sİnek Kİz"):
            assert read_steps(typed, vocabulary, draw=1) == read_steps("qc", ENGLISH, draw=1)
        for typed in ("5 Nisan", "5 NİSAN", "5 NISAN", "5 nısan"):
            assert read_date(typed, date(2026, 12, 7)) == date(2026, 4, 5)
        assert {read_zone(typed) for typed in ("İstanbul", "ISTANBUL")} == {"Europe/Istanbul"}


@pytest.mark.parametrize(
    ("locale", "expected"),
    [
        ("en-US", "1,234,567 | 57% | -$1,052 | Mon 7 Dec 2026"),
        ("de", "1.234.567 | 57 % | -1.052 $ | Mo., 7. Dez. 2026"),
        ("es-ES", "1.234.567 | 57 % | -1.052 $ | lun, 7 dic 2026"),
        ("es-419", "1,234,567 | 57% | -$1,052 | lun, 7 dic 2026"),
        ("ru", "1 234 567 | 57 % | -1 052 $ | пн, 7 дек. 2026 г."),
        ("tr", "1.234.567 | %57 | -$1.052 | 7 Ara 2026 Pzt"),
    ],
)
def test_figures_are_written_as_the_language_writes_them(locale, expected):
    with reading_as(reader_for(locale)):
        figures = language.number(1234567), language.percent(0.57), language.dollars(-1052)
        written = " | ".join([*figures, language.day_name(date(2026, 12, 7))])
    assert written.split() == expected.split()


def test_latin_american_spanish_differs_where_it_should_and_falls_back_elsewhere():
    def sample(locale):
        with reading_as(reader_for(locale)):
            return say("You won!"), say("Settings"), say("Undo")

    assert sample("es-ES") == ("¡Has ganado!", "Ajustes", "Deshacer")
    assert sample("es-419") == ("¡Ganaste!", "Configuración", "Deshacer")


def test_one_english_word_can_have_two_translations():
    with reading_as(reader_for("de")):
        assert (say("Challenge"), say(meaning("button", "Challenge"))) == ("Duell", "Herausfordern")


@pytest.mark.parametrize(
    "saved",
    [str.encode, lambda text: text.replace("\n", "\r\n").encode("utf-8-sig")],
    ids=["plain", "by Notepad"],
)
def test_a_file_in_the_folder_is_a_language(folder, saved):
    (folder / "it.po").write_bytes(saved(ITALIAN))
    assert list(languages()) == ["en", "it"]
    with reading_as(reader_for("it")):
        assert say("Drew {card}.", card=Card.parse("7H")) == "Hai pescato 7♥."
        assert say_n("{n} move", "{n} moves", 1200) == "1.200 mosse"
        assert say(meaning("slash command", "Play")) == "Gioca, è facile"
        assert say("Undo") == "Undo"


@pytest.mark.parametrize("slip", ["{carta}", "{card", "{card.__class__}", "{card:d}", "{}", ""])
def test_an_unfit_translation_is_logged_and_english_is_used(folder, caplog, slip):
    (folder / "it.po").write_text(ITALIAN.replace("pescato {card}", f"pescato {slip}"), "utf-8")
    with reading_as(reader_for("it")):
        assert say("Drew {card}.", card="7♥") == "Drew 7♥."
        assert say_n("{n} move", "{n} moves", 2) == "2 mosse"
    assert "it.po, line 7, is not used" in caplog.text


@pytest.mark.parametrize("content", [b"not a catalogue", ITALIAN.encode("latin-1")])
def test_an_unreadable_file_is_logged_and_english_is_used(folder, caplog, content):
    (folder / "it.po").write_bytes(content)
    with caplog.at_level(logging.ERROR):
        assert reader_for("it").language == "en"
    assert "it.po cannot be read" in caplog.text
    assert list(languages()) == ["en"]


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        (DREW, "", "missing: 'Drew {card}.'"),
        ("Hai pescato {card}.", "", "not translated"),
        ('"{n} mosse"', '""', "not translated"),
        (DREW, "#, fuzzy\n" + DREW, "marked as fuzzy"),
        (DREW, DREW + 'msgid "Gone"\nmsgstr "Via"\n\n', "no longer in the code: 'Gone'"),
        ('"{n} moves"', '"{n} turns"', "missing: '{n} move'"),
        ("pescato {card}", "pescato {carta}", "it has {carta}, which the English has not"),
        ("pescato {card}", "pescato", "it lacks {card}"),
        ("Hai pescato", "**Hai pescato", "it has a ** without its partner"),
        ("Gioca, è facile", "x" * 101, "it has 101 characters, and Discord allows 100"),
        ("msgstr[1]", "nonsense", "cannot be read"),
    ],
)
def test_the_check_names_each_kind_of_fault(folder, template, capsys, old, new, complaint):
    (folder / "it.po").write_text(ITALIAN, "utf-8")
    assert translations.main(["check"]) == 0
    (folder / "it.po").write_text(ITALIAN.replace(old, new), "utf-8")
    assert translations.main(["check"]) == 1
    assert complaint in capsys.readouterr().out


def test_a_regional_catalogue_may_leave_messages_to_its_language(folder, template):
    translations.add("it-CH", template)
    assert translations.main(["check"]) == 1
    (folder / "it.po").write_text(ITALIAN, "utf-8")
    assert translations.main(["check"]) == 0


def test_a_reworded_message_keeps_its_translation_unused_until_it_is_checked(folder, template):
    (folder / "it.po").write_text(ITALIAN.replace("Drew {card}.", "Drew a {card}."), "utf-8")
    assert translations.main(["update"]) == 0
    kept = read(folder / "it.po")["Drew {card}."]
    assert (kept.string, kept.fuzzy) == ("Hai pescato {card}.", True)
    with reading_as(reader_for("it")):
        assert say("Drew {card}.", card="7♥") == "Drew 7♥."


def test_a_new_language_starts_with_its_own_plural_rule(folder, template):
    assert translations.main(["add", "pl"]) == 0
    assert "nplurals=3" in (folder / "pl.po").read_text("utf-8")


def test_a_template_that_is_put_together_is_refused(tmp_path, monkeypatch):
    (tmp_path / "engine").mkdir()
    (tmp_path / "engine" / "glued.py").write_text('say(f"Drew {card}.")')
    monkeypatch.setattr(extraction, "ROOT", tmp_path)
    with pytest.raises(ValueError, match=r"glued\.py:1: a template must be a plain string"):
        extraction.extract()


def test_no_message_is_written_out_in_both_front_ends():
    def front_ends(message):
        return {place.split("/")[1] for place, _ in message.locations} & {"chat", "table"}

    found = {message.id: front_ends(message) for message in extraction.extract()}
    assert {"chat"} in found.values() and {"table"} in found.values()
    assert [text for text, places in found.items() if len(places) == 2] == []
