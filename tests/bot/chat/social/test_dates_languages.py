"""Dates typed in the language of each catalogue."""

from contextlib import suppress
from datetime import date, timedelta

import pytest

from bot.chat.social.dates import read_date
from bot.domain.errors import Refusal
from bot.locales import reader_for
from engine.language import day_name, reading_as, say

TODAY = date(2026, 12, 26)
YESTERDAY = date(2026, 12, 25)


WAYS = {
    "de": "gestern | am 25. Dezember | 25.12. | Fr., 25. Dez. 2026 | letzten Freitag | vor 1 Tag",
    "es-ES": "ayer | el 25 de diciembre de 2026 | vie, 25 dic 2026 | el viernes pasado",
    "es-419": "AYER | hace un día | 25 dic | viernes | el día 25",
    "fr": "hier | le 25 décembre | ven. 25 déc. 2026 | vendredi dernier | il y a un jour",
    "pt-BR": "ontem | 25 de dez. de 2026 | sexta-feira | na sexta passada | há 1 dia | dia 25",
    "ru": "вчера | 25 декабря 2026 г. | 25-го декабря | прошлая пятница | 1 день назад | пт",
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
        ("de", "letzten Monat", (11, 26)),
        ("es-419", "03/04", (4, 3)),
        ("es-ES", "22 mar", (3, 22)),
        ("es-ES", "hace dos días", (12, 24)),
        ("es-ES", "mar, 22 dic 2026", (12, 22)),
        ("es-ES", "2 ago", (8, 2)),
        ("fr", "le 1er août", (8, 1)),
        ("fr", "7 sept", (9, 7)),
        ("fr", "aujourd’hui", (12, 26)),
        ("fr", "avant-hier", (12, 24)),
        ("ru", "два дня назад", (12, 24)),
        ("ru", "5 дней назад", (12, 21)),
        ("ru", "ноябрь", (11, 1)),
        ("ru", "день назад", (12, 25)),
        ("de", "vor einer Woche", (12, 19)),
        ("pt-BR", "3 dias atrás", (12, 23)),
        ("pt-BR", "sexta", (12, 25)),
        ("ru", "20.12", (12, 20)),
        ("ru", "3 ноя", (11, 3)),
        ("tr", "evvelsi gün", (12, 24)),
        ("fr", "mar. 22 déc.", (12, 22)),
        ("tr", "on gün önce", (12, 16)),
        ("tr", "1 NİSAN", (4, 1)),
        ("tr", "SALI", (12, 22)),
    ],
)
def test_each_text_is_its_own_day(language, text, day):
    with reading_as(reader_for(language)):
        assert read_date(text, TODAY) == date(2026, *day)


@pytest.mark.parametrize(
    ("language", "text", "day"),
    [
        ("en-US", "20261225", (12, 25)),
        ("en-US", "-1 days ago", (12, 25)),
        ("en-US", "yesterday EST", (12, 25)),
        ("en-US", "tues 22 dec", (12, 22)),
        ("pt-BR", "dez de dezembro", (12, 10)),
        ("pt-BR", "sexta feira", (12, 25)),
        ("ru", "в прошлую пятницу", (12, 25)),
    ],
)
def test_an_unusual_text_is_the_right_day_or_a_refusal(language, text, day):
    with reading_as(reader_for(language)), suppress(Refusal):
        assert read_date(text, TODAY) == date(2026, *day)


DOUBTFUL = {
    "de": "15 Uhr | um 15 | 9.30 | heute morgen | Mo 22 | 3 Tage | vorletzte Woche",
    "es-ES": "mar | mar. 22 | un día | 1 día | a las 15 | la una | treinta y uno de octubre",
    "fr": "mar. 22 | mar. 21 | dix-sept décembre | vingt-deux décembre | à 15 | 15h",
    "pt-BR": "2ª feira | 2ª | 6a-feira | 2 feira | um dia | às 15 | vinte e um de dezembro",
    "ru": "в 15 | 1 год | в 2025 году | три дня",
    "tr": "on bir Aralık | yirmi bir Aralık | on iki gün önce | on bir | saat 15",
}


@pytest.mark.parametrize(
    ("language", "text"), [(tag, text) for tag in DOUBTFUL for text in DOUBTFUL[tag].split(" | ")]
)
def test_a_text_that_could_be_taken_for_another_day_is_refused(language, text):
    with reading_as(reader_for(language)), pytest.raises(Refusal):
        read_date(text, TODAY)


@pytest.mark.parametrize("language", ["en-US", *WAYS])
def test_the_bots_own_name_for_a_day_is_read_back(language):
    days = [TODAY - timedelta(days=back) for back in range(0, 400, 4)]
    with reading_as(reader_for(language)):
        assert [read_date(day_name(day), TODAY) for day in days] == days
