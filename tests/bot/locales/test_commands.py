"""The slash commands as Discord is given them."""

from gettext import NullTranslations
from types import SimpleNamespace

import pytest

from bot.chat.client import Client
from bot.chat.transport import registration
from tests.bot.locales import pseudo

BOTH_INSTALLS = SimpleNamespace(guild_integration_config=True, user_integration_config=True)


@pytest.fixture
async def tree(app, monkeypatch):
    """Its `synced` lists what Discord has been sent."""
    tree = Client(app).tree
    await registration.prepare(tree, BOTH_INSTALLS)
    tree.synced = [[]]

    async def upsert(_, payload):
        tree.synced.append(payload)
        return []

    async def listed(_):
        return tree.synced[-1]

    tree.client._connection.application_id = 9
    monkeypatch.setattr(tree.client.http, "bulk_upsert_global_commands", upsert)
    monkeypatch.setattr(tree.client.http, "get_global_commands", listed)
    return tree


def nodes(node):
    yield node
    for child in (*node.get("options", ()), *node.get("choices", ())):
        yield from nodes(child)


def versions(node, field):
    return [str(node.get(field, "")), *node.get(f"{field}_localizations", {}).values()]


async def test_descriptions_and_choices_are_translated_and_names_are_not(app, tree):
    await registration.register(tree, app.db)
    for command in tree.synced[-1]:
        size = 0
        for node in nodes(command):
            assert "value" in node or not node.get("name_localizations")
            longest = [max(map(len, versions(node, f))) for f in ("name", "description", "value")]
            assert max(longest) <= 100
            size += sum(longest)
        assert size <= 8000

    everything = [node for command in tree.synced[-1] for node in nodes(command)]
    (resign,) = [
        node["description_localizations"] for node in everything if node["name"] == "resign"
    ]
    assert resign.keys() == {"de", "es-ES", "es-419", "fr", "pt-BR", "ru", "tr"}
    (hard,) = [node["name_localizations"] for node in everything if node["name"] == "Hard"]
    assert (hard["de"], hard["es-419"]) == ("Schwer", "Difícil")


async def test_a_changed_translation_sends_the_commands_again(app, tree, monkeypatch):
    class OneMessage(NullTranslations):
        text = "Здатися"

        def pgettext(self, context, message):
            return self.text if message == "Give up this game" else message

    catalogue = pseudo.install(monkeypatch, OneMessage())
    for _ in range(2):
        await registration.register(tree, app.db)
    assert len(tree.synced[1:]) == 1
    catalogue.text = "Припинити гру"
    await registration.register(tree, app.db)
    assert len(tree.synced[1:]) == 2
    assert "Припинити гру" in str(tree.synced[-1])
