"""Dates typed in the language of each catalogue."""

from datetime import date

import pytest

from bot.chat.social.dates import read_date
from bot.locales import reader_for
from renderer.words import day_name, reading_as, say

TODAY = date(2026, 12, 26)
YESTERDAY = date(2026, 12, 25)


WAYS = {
    "de": "gestern | am 25. Dezember | 25.12. | Fr., 25. Dez. 2026 | letzten Freitag | vor 1 Tag",
    "es-ES": "ayer | el 25 de diciembre de 2026 | vie, 25 dic 2026 | el viernes pasado",
    "es-419": "AYER | hace un día | 25 dic | viernes | el día 25",
    "fr": "hier | le 25 décembre | ven. 25 déc. 2026 | vendredi dernier | il y a un jour",
    "pt-BR": "ontem | 25 de dez. de 2026 | sexta-feira | na sexta passada | há 1 dia | dia 25",
    "ru": "вчера | 25 декабря 2026 г. | 25-го декабря | в прошлую пятницу | 1 день назад | пт",
    "tr": "DÜN | 25 Aralık 2026 Cuma | 25 ARALIK | 25 ARALİK | geçen cuma | bir gün önce",
}


@pytest.mark.parametrize("language", WAYS)
def test_a_day_can_be_typed_in_the_players_language_or_in_english(language):
    with reading_as(reader_for(language)):
        labels = [day_name(YESTERDAY), say("Yesterday, {day}", day=YESTERDAY)]
        texts = [*WAYS[language].split(" | "), *labels, "yesterday", "Dec 25", "12/25", "friday"]
        assert {text: read_date(text, TODAY) for text in texts} == dict.fromkeys(texts, YESTERDAY)


@pytest.mark.parametrize(
    ("language", "text", "day"),
    [
        ("de", "vorgestern", (12, 24)),
        ("de", "03.04.", (4, 3)),
        ("de", "vor zwei Wochen", (12, 12)),
        ("de", "letzten Monat", (11, 30)),
        ("es-419", "03/04", (4, 3)),
        ("es-ES", "mar", (3, 1)),
        ("es-ES", "mar, 22 dic 2026", (12, 22)),
        ("es-ES", "2 ago", (8, 2)),
        ("fr", "le 1er août", (8, 1)),
        ("fr", "7 sept", (9, 7)),
        ("fr", "aujourd’hui", (12, 26)),
        ("fr", "avant-hier", (12, 24)),
        ("pt-BR", "dez de dezembro", (12, 10)),
        ("ru", "два дня назад", (12, 24)),
        ("ru", "5 дней назад", (12, 21)),
        ("ru", "в ноябре", (11, 1)),
        ("tr", "on gün önce", (12, 16)),
        ("tr", "1 NİSAN", (4, 1)),
        ("tr", "SALI", (12, 22)),
    ],
)
def test_each_text_is_its_own_day(language, text, day):
    with reading_as(reader_for(language)):
        assert read_date(text, TODAY) == date(2026, *day)
