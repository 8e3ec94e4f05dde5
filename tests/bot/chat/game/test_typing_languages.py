"""Moves typed in the words of each catalogue."""

import random
import re
from dataclasses import replace

import pytest

from bot.chat.account.manual import _PAGES
from bot.chat.account.routes import Topic
from bot.chat.game.typing_moves import type_moves, vocabulary_of
from bot.locales import languages, reader_for
from engine import KlondikeError, Scoring
from engine.errors import message_of
from engine.knowledge import Knowledge, shown_by
from engine.language import reading_as, tell
from engine.moves import DRAW, format_line
from engine.notation.grammar import Mistyped, read_steps
from engine.notation.resolving import NoMove, move_name
from engine.notation.typed import read_typed
from engine.notation.unknown import Unknown
from engine.notation.vocabulary import Term, Vocabulary
from engine.play.narration import tap_name
from engine.play.offers import offers
from tests.bot.chat.guest import Guest
from tests.known import dealt, position

BOARD = position(
    "1: 7H | 2: KD | 3: 8S | 4: AS | 5: JC TH | 6: QD | waste: 7D | stock: 2S 9C 3D",
)
COURTS = position("1: QH | 2: KS | 3: JC | 4: AH | 5: TD | 6: AC")


def vocabulary(language):
    return vocabulary_of(reader_for(language).catalogue)


def read(language, text, board=BOARD, seen=0):
    try:
        return format_line(read_typed(text, board, seen, vocabulary(language)).moves)
    except KlondikeError as refusal:
        return f"Refused: {refusal}"


WAYS = {
    "de": {
        "7H-3": "Herz 7 auf Pik 8 | lege die Herz-Sieben auf die Pik-Acht | Herz 7 in die 3. Spalte"
        " | von Spalte 1 nach Spalte 3 | Herz sieben in die dritte Spalte legen | 1 auf 3",
        "7D-3": "Abwurf auf 3 | die rote 7 vom Abwurf auf die schwarze 8",
        "AS-F": "Pik-Ass ins Ziel | Pik As",
        "JC-6": "Kreuzbube auf Karodame | B♣ → D♦ | Kreuz B auf Karo D | Bube auf Dame",
        "KD-7": "Karo König auf leeres Feld | koenig in die leere Spalte",
        "D D D": "dreimal ziehen | ziehe 3 | 3 Karten ziehen | ziehen, ziehen und ziehen",
    },
    "es": {
        "7H-3": "siete de corazones al ocho de picas | 7♥ a 8♠ | 7♥ a ♠8 | 1 a 3 | de la 1 a la 3"
        " | mueve el 7 de corazones a la tercera columna | 7h a la 3ª | 7 corazones a 3",
        "7D-3": "descarte a la columna 3 | el 7 rojo del descarte sobre el 8 negro",
        "AS-F": "as de picas a la base | as negro",
        "JC-6": "la jota de tréboles sobre la reina de diamantes | jota a reina",
        "KD-7": "rey de diamantes a una columna vacía | un rey al hueco",
        "D D D": "robar 3 veces | roba tres cartas | robar, robar y robar del mazo",
    },
    "fr": {
        "7H-3": "sept de cœur sur huit de pique | 7 de coeur vers la 3e colonne | 1 à 3"
        " | mets le 7 de cœur dans la troisième colonne | 7♥ → 3ème",
        "7D-3": "défausse vers colonne 3 | le 7 rouge de la défausse sur le 8 noir",
        "AS-F": "l’as de pique sur la fondation | as pique",
        "JC-6": "valet de trèfle sur dame de carreau | V♣ D♦",
        "KD-7": "roi de carreau sur une case vide | R♦ vide | 2e",
        "D D D": "piocher 3 fois | pioche, pioche puis pioche",
    },
    "pt-BR": {
        "7H-3": "sete de copas no oito de espadas | 7 de copas para a coluna 3 | da 1 para a 3"
        " | a coluna 1 para a 3ª coluna | mover o 7 de copas pra terceira coluna",
        "7D-3": "do descarte para a coluna 3",
        "AS-F 7H-3": "ás de espadas e 7 de copas | as para a fundação e depois 1 3",
        "JC-6": "valete de paus na dama de ouros | V♣ em D♦",
        "KD-7": "rei de ouros para a coluna vazia | kd e",
        "D D D": "comprar 3 vezes | comprar três cartas | comprar e comprar e comprar",
    },
    "ru": {
        "7H-3": "семёрку червей на восьмёрку пик | червовую семерку на пиковую восьмерку | 7ч 8п"
        " | 7 червей в третий столбец | из 1 в 3 | 7♥ в 3-й столбец | 7♥ в 3 столбец | 7Н 8S",
        "7D-3": "из сброса на 3 | красную семёрку из сброса на чёрную восьмёрку",
        "AS-F": "туз пик в дом | Т♠ | тп | А♠ домой | пиковый туз",
        "JC-6": "валета треф на даму бубен | В♣ на Д♦ | вт дб | Jс QD",
        "KD-7": "короля бубей в пустой столбец | К♦ на свободное место",
        "D D D": "взять 3 раза | возьми три карты | взять, взять а потом взять из колоды",
    },
    "tr": {
        "7H-3": "kupa 7 maça 8 | kupa yedilisini maça sekizlisinin üstüne koy | kupa 7'yi 3'e"
        " | maça 8’in üzerine kupa 7’yi koy | 1. sütundan 3. sütuna | 3. sütuna 1. sütundan"
        " | BİRİNCİ SÜTUNDAN ÜÇÜNCÜ SÜTUNA | BIRINCI SUTUNDAN UCUNCU SUTUNA | 7h on maça 8",
        "7D-3": "açık desteden 3. sütuna | ATIKTAN 3'E",
        "AS-F": "maça asını eve | MAÇA ASI | maca as",
        "JC-6": "sinek valesini karo kızına | SİNEK VALE KARO KIZ | SINEK VALE KARO KİZ",
        "KD-7": "karo papazını boş sütuna | 2e",
        "D D D": "3 kez çek | üç kart çek | 3 kart aç | kart aç, kart ac, AÇ | çek, çek ve ÇEK",
    },
}


@pytest.mark.parametrize("language", WAYS)
def test_a_move_can_be_typed_in_the_players_own_words(language):
    wanted = {text: move for move, texts in WAYS[language].items() for text in texts.split(" | ")}
    assert {text: read(language, text) for text in wanted} == wanted


@pytest.mark.parametrize("language", WAYS)
def test_english_reads_the_same_in_every_language(language):
    texts = [
        *("d", "D", "d4", "dd", "as", "as home", "a", "a f", "7d", "jc qd", "kd e", "2e", "c1 c3"),
        *("7h on 8s", "1 on 3", "ten of hearts", "d ♥7", "w3", "king to an empty column", "d 2 e"),
    ]
    for text in texts:
        try:
            english = format_line(read_typed(text, BOARD).moves)
        except KlondikeError as refusal:
            english = f"Refused: {refusal}"
        assert read(language, text) == english, text


@pytest.mark.parametrize(
    ("language", "text", "move"),
    [
        ("de", "D♥", "QH-2"),
        ("de", "♥D", "QH-2"),
        ("de", "Herz As", "AH-F"),
        ("fr", "as de cœur", "AH-F"),
        ("es", "as de tréboles", "AC-F"),
        ("ru", "Т♥", "AH-F"),
        ("ru", "T♦", "TD-3"),
        ("ru", "Ас", "AC-F"),
        ("tr", "karo on", "TD-3"),
        ("tr", "karo onlusunu sinek valesine", "TD-3"),
    ],
)
def test_a_word_with_an_english_twin_is_told_apart_by_its_suit(language, text, move):
    assert read(language, text, COURTS) == move


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("de", "ziehe Herz 7 auf Pik 8"),
        ("de", "Herz 7 auf Pik 8 ziehen"),
        ("de", "ziehe 1 auf 3"),
        ("de", "7 Herz 3"),
        ("de", "Bube auf D"),
        ("es", "7 de corazones de la columna 3"),
        ("es", "7♥ a la 8ª"),
        ("fr", "pioche vers 3"),
        ("fr", "dc"),
        ("ru", "7♥ из 3"),
        ("ru", "а"),
        ("tr", "kupa 7 3. sütundan"),
        ("tr", "1. sütuna 3. sütundan"),
    ],
)
def test_no_text_is_read_as_a_move_that_it_does_not_name(language, text):
    assert read(language, text).startswith("Refused")


SEVENS = position("1: 7C | 2: 7H | 3: 8D | 4: 8S | 5: KH | 6: AC | 7: QS | stock: 2S 9C 3D")
ACES = position("1: AC | 2: AH | 3: KS | 4: QH | 5: TD | 6: 7S | 7: 9C | waste: KC | stock: 2S")
BLACKS = position("1: 7C | 2: 7S | 3: 8H | 4: KD | 5: KS | 6: QD | 7: 9D | stock: 2S 9C 3D")


@pytest.mark.parametrize(
    ("language", "board", "text", "move"),
    [
        ("tr", SEVENS, "kart aç", "D"),
        ("tr", SEVENS, "aç", "D"),
        ("tr", SEVENS, "ac", "AC-F"),
        ("ru", SEVENS, "7к", "7C-3"),
        ("ru", SEVENS, "7к 8б", "7C-3"),
        ("pt-BR", SEVENS, "7c 8d", "7C-3"),
        ("pt-BR", SEVENS, "ás", "AC-F"),
        ("pt-BR", ACES, "AC-F AH-F", "AC-F AH-F"),
        ("es", SEVENS, "7 de corazónes", "7H-4"),
        ("tr", BLACKS, "7S-3", "7S-3"),
        ("de", BLACKS, "d3", "D D D"),
        ("de", SEVENS, "d 3", "D D D"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_letters_that_only_one_language_can_mean_are_played(language, board, text, move):
    assert read(language, text, board) == move


@pytest.mark.parametrize(
    ("language", "board", "texts"),
    [
        ("pt-BR", SEVENS, "7c 8e | 7c | 7c 8 e | 7o | 7p | 7c, d"),
        ("pt-BR", ACES, "ac | ac base | 6 é"),
        ("es", SEVENS, "7c | 7c 8p | 7c 8e | 7 c"),
        ("fr", SEVENS, "7c | 7c 8p | à | 7ç | 5è"),
        ("fr", ACES, "7t | ac | D R"),
        ("de", SEVENS, "7k | 7 k | K 7 | ä"),
        ("de", BLACKS, "D K | D 5"),
        ("tr", BLACKS, "7s | s7 | 7s 3 | 7k | aş"),
        ("ru", SEVENS, "7 к | 7k | 1 3 й 2 4"),
        ("en-US", SEVENS, "aç | 7ĥ | 7k | 7c 8e | ď"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_accent_or_an_own_initial_is_never_taken_for_english(language, board, texts):
    answers = {text: read(language, text, board) for text in texts.split(" | ")}
    assert {text: move for text, move in answers.items() if not move.startswith("Refused")} == {}


@pytest.mark.parametrize(
    ("language", "text", "reason"),
    [
        ("de", "Kreuz Siebener", Unknown.WORD(text="Siebener")),
        ("de", "Herz 7 auf die schwarze Achter", Unknown.WORD(text="Achter")),
        ("de", "drei mal zihen", Unknown.WORD(text="zihen")),
        ("de", "Kreuz auf 3", Unknown.NO_RANK(text="Kreuz")),
        ("de", "Rückgängig!", Unknown.COMMAND(text="Rückgängig")),
        ("de", "Herz 7 in Spalte 9", Unknown.COLUMN(text="Spalte 9")),
        ("de", "7 Herz 3", Unknown.TWO_WAYS(text="7 Herz 3")),
        ("tr", "açık DEŞTEEE", Unknown.WORD(text="DEŞTEEE")),
        ("ru", "красную Семёрочку", Unknown.WORD(text="Семёрочку")),
        ("fr", "7 de cœur, Zoë\u202e", Unknown.WORD(text="Zoë")),
        ("pt-BR", "7C", Unknown.TWO_LANGUAGES(text="7C")),
    ],
)
def test_a_refusal_quotes_the_word_at_fault_as_it_was_typed(language, text, reason):
    with pytest.raises(KlondikeError) as refusal:
        read_typed(text, SEVENS, 0, vocabulary(language))
    assert message_of(refusal.value) == reason


@pytest.mark.parametrize("language", [tag for tag in languages() if not tag.startswith("en")])
def test_every_example_in_a_refusal_is_a_move_in_that_languages_words(language):
    boards = (
        BOARD,
        position("1: KD | 2: KH | 3: 8S | 4: KS | stock: 2S 7H"),
        position("1: KD | 2: KH | 3: 6S | 4: KS | home: 5H"),
    )
    codes = [
        code
        for code in (*Unknown, *Mistyped, *NoMove)
        if re.search(r"7h|5h|w 3|7 of hearts|Write d ", str(code.value))
    ]
    assert len(codes) > 12
    catalogue = reader_for(language).catalogue
    for code in codes:
        is_plural = isinstance(code.value, tuple)
        text = catalogue.ngettext(*code.value, 2) if is_plural else catalogue.gettext(code.value)
        examples = re.findall("`(.+?)`", text)
        assert examples, text
        for example in examples:
            assert not re.search(r"\b([0-9][cdhs]|[dw]|home)\b", example)
            answers = [read(language, example, board, seen=2**52 - 1) for board in boards]
            assert not all(answer.startswith("Refused") for answer in answers), answers


@pytest.fixture(scope="module")
def offered():
    """Boards from seeded games, each with the cards seen and a line that is on offer."""
    chance, found = random.Random(1), []
    for number in range(1, 13):
        board = dealt(number)
        rules = replace(
            board.rules,
            draw=(1, 3)[number % 2],
            passes=(0, 0, 3)[number % 3],
            scoring=Scoring.VEGAS if number % 6 == 2 else Scoring.STANDARD,
        )
        board, seen = replace(board, rules=rules), 0
        for _ in range(70):
            seen |= shown_by(board)
            offer = offers(Knowledge.of(board, seen))
            draw = [(DRAW,)] if board.can_draw else []
            found += [(board, seen, line) for line in (*offer.featured, *offer.others, *draw)]
            if board.won or not (lines := offer.featured + draw * 4):
                break
            board = board.play_all(chance.choice(lines))
    return found


@pytest.mark.parametrize("in_words", [False, True])
@pytest.mark.parametrize("language", languages())
def test_every_offers_label_typed_back_gives_exactly_its_line(offered, language, in_words):
    chance, labels = random.Random(f"{language} {in_words}"), []
    with reading_as(replace(reader_for(language), cards_in_words=in_words)):
        for board, seen, line in chance.sample([each for each in offered if each[2][1:]], 120):
            known, ranked = Knowledge.of(board, seen).imagined(), chance.random() < 0.5
            labels.append(tell(tap_name(known, line, ranked=ranked)))
            assert read(language, labels[-1], board, seen) == format_line(line), labels[-1]
    assert all(any(sign in label for label in labels) for sign in ":,(")


@pytest.mark.parametrize("in_words", [False, True])
@pytest.mark.parametrize("language", languages())
def test_every_label_can_be_typed_back(language, in_words):
    two_gaps = position("1: 7H | 2: KD | 3: 8S | 4: AS | 5: JC TH | waste: KC")
    turned_through = replace(BOARD, stock=(), waste=(*BOARD.stock, *BOARD.waste))
    moves = [(board, move) for board in (BOARD, COURTS, two_gaps) for move in board.legal_moves()]
    with reading_as(replace(reader_for(language), cards_in_words=in_words)):
        for board, move in (*moves, (turned_through, DRAW)):
            label = tell(move_name(board, move))
            assert read(language, label, board) == str(move), label


@pytest.mark.parametrize("language", languages())
def test_the_examples_in_the_help_are_understood(language):
    page = reader_for(language).catalogue.gettext(_PAGES[Topic.TYPING])
    examples = [text for text in re.findall("`(.+?)`", page) if not text.startswith("/")]
    assert len([read_steps(text, vocabulary(language), draw=1) for text in examples]) > 8


async def test_the_language_chosen_in_settings_is_the_one_read(app):
    ada = Guest(app)
    await ada.prefer(language="de")
    await ada.sit_at(BOARD)
    await ada.command(type_moves, "Herz 7 auf Pik 8")
    assert str((await ada.record()).game.last_tap[0]) == "7H-3"


def test_a_new_language_needs_only_its_word_lists():
    dutch = {Term.HEARTS.value: "harten", Term.SEVEN.value: "zeven", Term.TO.value: "naar, (op"}
    words = Vocabulary.translated(lambda english: dutch.get(english, english))
    assert format_line(read_typed("harten zeven naar 3", BOARD, 0, words).moves) == "7H-3"
