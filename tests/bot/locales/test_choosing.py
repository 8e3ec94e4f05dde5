"""Whose language each message is in."""

import discord
import pytest

from bot.chat.account.routes import SetLanguage
from bot.chat.screen import Menu
from bot.locales import reader_for
from engine.language import reader
from tests.bot.locales.tour import CHANNEL, Tourist

GERMAN, RUSSIAN, ENGLISH = "kein laufendes Spiel", "нет начатой партии", "no game in play"


@pytest.mark.parametrize(
    ("locale", "language"),
    [
        *(("de", "de"), ("es-ES", "es"), ("es-419", "es-419"), ("pt-BR", "pt-BR"), ("fr-CA", "fr")),
        *(("en-GB", "en"), ("ja", "en"), ("zh-CN", "en"), ("../de", "en"), ("", "en")),
    ],
)
def test_a_language_without_a_catalogue_gets_english(locale, language):
    assert reader_for(None, locale).language == language


async def test_a_choice_in_settings_comes_before_discords_language(app, clock, monkeypatch):
    tourist = Tourist(app, clock, monkeypatch, "de")
    assert GERMAN in (await tourist.slash("undo")).text
    assert reader().language == "en", "what the log words stays English"

    panel = await tourist.press(SetLanguage("ru").id)
    assert "Настройки" in panel.text
    (_, menu) = [row for row in panel.rows if isinstance(row, Menu)]
    assert ("🌐 Русский", menu.chosen) in menu.options
    assert {"🌐 English", "🌐 Türkçe"} < {label for label, _ in menu.options}
    assert RUSSIAN in (await tourist.slash("undo")).text

    await tourist.press(SetLanguage("en").id)
    assert ENGLISH in (await tourist.slash("undo")).text
    await tourist.press(menu.options[0][1].id)
    assert GERMAN in (await tourist.slash("undo")).text


async def test_a_refusal_that_comes_before_any_look_up_follows_the_choice(app, clock, monkeypatch):
    tourist = Tourist(app, clock, monkeypatch, "de")
    await tourist.press(SetLanguage("ru").id)
    await tourist.dispatcher.drain(0)
    assert "перезапускается" in (await tourist.slash("play")).text


async def test_a_challenge_card_is_in_the_servers_language(app, clock, monkeypatch):
    tourist = Tourist(app, clock, monkeypatch, "de")
    await tourist.press(SetLanguage("ru").id)
    await tourist.slash("solitaire-admin channel", channel=discord.Object(CHANNEL))
    await tourist.new_deal()
    await tourist.slash("draw")
    await tourist.slash("resign")
    assert "fordert dich" in (await tourist.slash("challenge")).text
    assert "Язык" in (await tourist.press("admin-language:fr")).text
    assert "te défie" in (await tourist.slash("challenge")).text


async def test_the_post_follows_the_server_and_a_reminder_its_player(app, clock, monkeypatch):
    tourist = Tourist(app, clock, monkeypatch, "tr")
    await tourist.slash("solitaire-admin channel", channel=discord.Object(CHANNEL))
    await tourist.press("reminder-hour:9")
    await tourist.press("admin-language:fr")
    clock.set("2026-12-08 09:01")
    await tourist.mailroom.round(app)
    assert "Klondike du jour · mar. 8 déc. 2026" in tourist.mailroom.to(CHANNEL)[-1]
    assert "Günün Klondike'ı · 8 Ara 2026 Sal" in tourist.mailroom.to(-1)[-1]
