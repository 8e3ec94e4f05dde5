"""Moves typed in the words of each catalogue."""

import re
from dataclasses import replace

import pytest

from bot.chat.account.manual import _PAGES
from bot.chat.account.routes import Topic
from bot.chat.game.typing_moves import type_moves, vocabulary_of
from bot.locales import languages, reader_for
from engine import KlondikeError
from engine.language import reading_as, tell
from engine.moves import DRAW, format_line
from engine.notation.grammar import read_steps
from engine.notation.resolving import move_name
from engine.notation.typed import read_typed
from engine.notation.vocabulary import Term, Vocabulary
from tests.bot.chat.guest import Guest
from tests.known import position

BOARD = position(
    "1: 7H | 2: KD | 3: 8S | 4: AS | 5: JC TH | 6: QD | waste: 7D | stock: 2S 9C 3D",
)
COURTS = position("1: QH | 2: KS | 3: JC | 4: AH | 5: TD | 6: AC")


def vocabulary(language):
    return vocabulary_of(reader_for(language).catalogue)


def read(language, text, board=BOARD):
    try:
        return format_line(read_typed(text, board, 0, vocabulary(language)).moves)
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
        "D D D": "3 kez çek | üç kart çek | çek, çek ve ÇEK",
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
