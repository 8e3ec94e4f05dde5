"""The slash commands' descriptions and choices in each of Discord's languages."""

from discord import Locale
from discord.app_commands import (
    TranslationContextLocation,
    TranslationContextTypes,
    Translator,
    locale_str,
)

from bot.locales import reader_for
from bot.locales.catalogues import COMMAND

TRANSLATED = (
    TranslationContextLocation.group_description,
    TranslationContextLocation.command_description,
    TranslationContextLocation.parameter_description,
    TranslationContextLocation.choice_name,
)
"""Names stay English, so that players of different languages can tell each other what to type."""


class CommandTranslator(Translator):
    async def translate(
        self, string: locale_str, locale: Locale, context: TranslationContextTypes
    ) -> str | None:
        if context.location not in TRANSLATED:
            return None
        translation = reader_for(locale.value).catalogue.pgettext(COMMAND, string.message)
        return None if translation == string.message else translation
