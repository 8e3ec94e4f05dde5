"""The shapes of what Discord sends, and a message as the loopback Discord keeps it."""

from dataclasses import dataclass, field

TOKEN = "loopback.bot-token.not-a-real-one"
APPLICATION = 900_000_000_000_000_001
EPHEMERAL, LOADING = 64, 128
MOMENT = "2026-01-01T00:00:00+00:00"


def user_payload(user_id, name):
    return {"id": str(user_id), "username": name, "discriminator": "0", "avatar": None}


BOT_USER = user_payload(APPLICATION, "Klondike") | {"bot": True}
APPLICATION_INFO = {
    "id": str(APPLICATION),
    "name": "Klondike",
    "description": "",
    "icon": None,
    "bot_public": True,
    "bot_require_code_grant": False,
    "owner": user_payload(1, "owner"),
    "verify_key": "",
    "flags": 0,
    "integration_types_config": {"0": {}, "1": {}},
}


MANAGE_SERVER, MANAGE_ROLES = 1 << 5, 1 << 28
USE_EXTERNAL_APPS = 1 << 50
MAY_POST = 1 << 10 | 1 << 11 | 1 << 15
CHANNELS = (1, 2)
BOTS_ROLE, ADMINS_ROLE, PLAIN_ROLE = 3, 4, 5
"""These and `CHANNELS` are added to a server's id, to give the ids of its own."""


def guild_payload(guild_id, joined_at=MOMENT):
    lowest_first = [
        (guild_id, "@everyone", MAY_POST),
        (guild_id + PLAIN_ROLE, "Champion", 0),
        (guild_id + ADMINS_ROLE, "Admins", MANAGE_SERVER | MANAGE_ROLES),
        (guild_id + BOTS_ROLE, "Klondike", MANAGE_ROLES),
    ]
    roles = [
        {"id": str(role_id), "name": name, "permissions": str(allowed), "position": position}
        for position, (role_id, name, allowed) in enumerate(lowest_first)
    ]
    return {
        "id": str(guild_id),
        "name": f"Server {guild_id}",
        "owner_id": APPLICATION_INFO["owner"]["id"],
        "roles": roles,
        "channels": [channel_payload(guild_id + each) for each in CHANNELS],
        "members": [member_payload(BOT_USER, [guild_id + BOTS_ROLE]) | {"joined_at": joined_at}],
    }


def member_payload(user, role_ids):
    return {"user": user, "roles": list(map(str, role_ids)), "joined_at": MOMENT, "flags": 0}


def channel_payload(channel_id, kind=0):
    basics = {"id": str(channel_id), "type": kind, "name": "cards", "position": 0}
    return basics | {"permissions": "0", "recipients": [], "owner_id": "1"}


@dataclass
class Message:
    id: int
    channel_id: int
    flags: int = 0
    content: str = ""
    rows: list = field(default_factory=list)
    files: list = field(default_factory=list)
    """The name and bytes of each."""
    alt: str = ""
    """The alt text of the last file."""

    @property
    def private(self):
        return bool(self.flags & EPHEMERAL)

    @property
    def controls(self):
        return [control for row in self.rows for control in row["components"]]

    def button(self, *labels):
        """The id of the first enabled button whose label starts with one of `labels`."""
        for control in self.controls:
            if control.get("label", "").startswith(labels) and not control.get("disabled"):
                return control["custom_id"]
        raise LookupError(f"no button {labels} under {self.content!r}")

    def write(self, data, files):
        self.flags &= ~LOADING
        self.content = data.get("content", self.content) or ""
        self.rows = data.get("components", self.rows)
        self.files = files if "attachments" in data else self.files + files
        if "attachments" in data:
            self.alt = "".join(each.get("description", "") for each in data["attachments"][-1:])

    def payload(self):
        attachments = [
            {"id": str(self.id), "filename": name, "size": len(data), "url": "", "proxy_url": ""}
            for name, data in self.files
        ]
        return {
            "id": str(self.id),
            "channel_id": str(self.channel_id),
            "type": 20,
            "author": BOT_USER,
            "content": self.content,
            "components": self.rows,
            "attachments": attachments,
            "flags": self.flags,
            "timestamp": MOMENT,
            "edited_timestamp": None,
            "embeds": [],
            "mentions": [],
            "mention_roles": [],
            "mention_everyone": False,
            "pinned": False,
            "tts": False,
        }


def broken_limit(data, files):
    """Which of Discord's limits a message breaks, if any."""
    rows = [row["components"] for row in data.get("components") or ()]
    controls = [control for row in rows for control in row]
    ids = [control["custom_id"] for control in controls if "custom_id" in control]
    listed = data.get("attachments") or ()
    broken = {
        "content": len(data.get("content") or "") > 2000,
        "rows": len(rows) > 5 or any(not 1 <= len(row) <= 5 for row in rows),
        "custom_id": len(set(ids)) < len(ids) or any(len(each) > 100 for each in ids),
        "label": any(len(control.get("label", "")) > 80 for control in controls),
        "options": any(len(control.get("options", ())) > 25 for control in controls),
        "alt text": any(len(each.get("description", "")) > 1024 for each in listed),
        "file": len(listed) != len(files) or any(not 0 < len(f) <= 10 << 20 for _, f in files),
    }
    return next(filter(broken.get, broken), None)
