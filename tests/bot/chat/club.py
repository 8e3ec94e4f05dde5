"""Players who use the bot through SimCord, and Discord's limits that SimCord does not check."""

from bot.storage import games, players


class Player:
    def __init__(self, club, actor, channel):
        self.club, self.actor, self.channel = club, actor, channel
        self.id = actor.id
        self.board = None
        """The last board message that they were shown."""

    async def slash(self, name, **options):
        name = name if name.startswith("solitaire") else f"solitaire {name}"
        where = [self.channel] if self.channel else []
        return self._seen(await self.actor.slash(*where, name, **options))

    async def press(self, label, message=None):
        message = message or self.board
        (sent, *_) = [b["label"] for b in buttons(message) if read(b["label"]) == label]
        return self._seen(await self.actor.click(message, label=sent), message)

    async def choose(self, label, message=None):
        message = message or self.board
        ((menu, value),) = [
            (each, item["value"])
            for each in components(message)
            for item in each.get("options", ())
            if read(item["label"]) == label
        ]
        result = await self.actor.select(message, [value], custom_id=menu["custom_id"])
        return self._seen(result, message)

    async def suggestions(self, name, option, typed):
        choices = await self.actor.autocomplete(self.channel, f"solitaire {name}", option, typed)
        assert len(choices) <= 25
        assert all(0 < len(c["name"]) <= 100 and 0 < len(c["value"]) <= 100 for c in choices)
        return {read(choice["name"]): choice["value"] for choice in choices}

    async def switch(self, *labels):
        panel = await self.slash("settings")
        for label in labels:
            panel = await self.press(label, panel)
        return panel

    async def record(self):
        async with self.club.app.db.read() as connection:
            return await games.get(connection, (await players.get(connection, self.id)).game_id)

    def _seen(self, result, pressed=None):
        assert result.acknowledged
        message = result.followups[-1] if result.followups else result.response or pressed
        check_limits(message)
        if any(b["custom_id"].startswith(("board:", "ended:")) for b in buttons(message)[:1]):
            self.board = message
        return message


class Club:
    def __init__(self, env, app):
        self.env, self.app = env, app
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("cards")

    def join(self, name, **how):
        return Player(self, self.guild.add_member(self.env.create_user(name), **how), self.channel)

    def in_dm(self, name):
        return Player(self, self.env.create_user(name), None)


def read(text):
    """Without the invisible marks that choose how a suit is drawn."""
    return text.replace("\ufe0e", "")


def components(message):
    return [item for row in message.components for item in row["components"]]


def buttons(message):
    return [item for item in components(message) if item["type"] == 2]


def labels(message):
    return [read(button["label"]) for button in buttons(message) if not button.get("disabled")]


def green(message):
    return [read(button["label"]) for button in buttons(message) if button["style"] == 3]


def menu_of(message):
    return next(item for item in components(message) if item["type"] == 3)


def check_limits(message):
    assert 0 < len(message.content) <= 2000
    assert len(message.components) <= 5
    assert all(0 < len(row["components"]) <= 5 for row in message.components)
    ids = [item["custom_id"] for item in components(message)]
    assert len(set(ids)) == len(ids)
    assert all(len(each) <= 100 for each in ids)
    for item in components(message):
        assert len(item.get("label", "")) <= 80
        assert len(item.get("options", ())) <= 25
    assert len(message.attachments) <= 1
    for attachment in message.attachments:
        assert 0 < len(attachment.description) <= 1024
        assert attachment.size <= 10 * 2**20
