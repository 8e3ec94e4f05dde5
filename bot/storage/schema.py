"""The tables as they are today. A change here needs a migration in `migrations/versions`."""

import sqlalchemy as sa
from sqlalchemy import BigInteger, Boolean, Column, Date, Double, Integer, Text

metadata = sa.MetaData()

players = sa.Table(
    "players",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("name", Text, nullable=False),
    Column("game_id", BigInteger),
    Column("draw", Integer, nullable=False),
    Column("passes", Integer, nullable=False),
    Column("scoring", Text, nullable=False),
    Column("winnable", Boolean, nullable=False),
    Column("difficulty", Text),
    Column("private", Boolean, nullable=False),
    Column("theme", Text, nullable=False),
    Column("four_colour", Boolean, nullable=False),
    Column("left_handed", Boolean, nullable=False),
    Column("pile_buttons", Boolean, nullable=False),
    Column("autoplay", Boolean, nullable=False),
    Column("text_board", Boolean, nullable=False),
    Column("hidden", Boolean, nullable=False),
    Column("auto_turn", Boolean, nullable=False, server_default=sa.true()),
    Column("seen_stock", Boolean, nullable=False, server_default=sa.true()),
    Column("hints_look", Boolean, nullable=False, server_default=sa.true()),
    Column("language", Text),
    Column("tips_due", Integer, nullable=False, server_default="0"),
    Column("easy_deals", Boolean, nullable=False, server_default=sa.false()),
    Column("one_tap", Boolean, nullable=False, server_default=sa.false()),
)


def _owner(*, key: bool = True) -> Column[int]:
    link = sa.ForeignKey("players.id", ondelete="CASCADE")
    return Column("player_id", BigInteger, link, primary_key=key, nullable=False)


games = sa.Table(
    "games",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    _owner(key=False),
    Column("kind", Text, nullable=False),
    Column("number", BigInteger, nullable=False),
    Column("draw", Integer, nullable=False),
    Column("passes", Integer, nullable=False),
    Column("scoring", Text, nullable=False),
    Column("proved", Boolean, nullable=False),
    Column("difficulty", Text),
    Column("private", Boolean, nullable=False),
    Column("day", Date),
    Column("par", Integer),
    Column("challenge_id", BigInteger),
    Column("secret_until", Double, nullable=False),
    Column("started_at", Double, nullable=False),
    Column("revision", Integer, nullable=False),
    Column("acted_at", Double, nullable=False),
    Column("seconds", Double, nullable=False),
    Column("helped", Boolean, nullable=False),
    Column("undos", Integer, nullable=False),
    Column("outcome", Text),
    Column("finished_at", Double),
    Column("counted", Boolean, nullable=False),
    Column("earned", Text, nullable=False),
    Column("checksum", BigInteger, nullable=False),
    Column("position", Text, nullable=False),
    Column("plan", Text, nullable=False),
    Column("log", Text, nullable=False),
    Column("undone", Text, nullable=False),
    Column("recalled", BigInteger, nullable=False, server_default="0"),
    Column("shown", Boolean, nullable=False, server_default=sa.false()),
    Column("revealed", Boolean, nullable=False, server_default=sa.false()),
    Column("level", Integer),
    # The player's ladder points before and after a game that counts for their level.
    Column("points_before", Integer),
    Column("points_after", Integer),
    Column("first_fall", Boolean, nullable=False, server_default=sa.false()),
    Column("race_id", BigInteger),
    sa.Index("games_by_player", "player_id", "finished_at"),
    sa.Index("games_by_deal", "number"),
)
IS_DAILY = sa.text("kind = 'daily'")
_IS_CHALLENGE = sa.text("challenge_id IS NOT NULL")
sa.Index(
    "one_daily_attempt",
    games.c.player_id,
    games.c.day,
    unique=True,
    sqlite_where=IS_DAILY,
    postgresql_where=IS_DAILY,
)
sa.Index(
    "one_challenge_attempt",
    games.c.challenge_id,
    games.c.player_id,
    unique=True,
    sqlite_where=_IS_CHALLENGE,
    postgresql_where=_IS_CHALLENGE,
)
_IS_RACE = sa.text("race_id IS NOT NULL")
sa.Index(
    "one_game_a_racer",
    games.c.race_id,
    games.c.player_id,
    unique=True,
    sqlite_where=_IS_RACE,
    postgresql_where=_IS_RACE,
)

totals = sa.Table(
    "totals",
    metadata,
    _owner(),
    Column("draw", Integer, primary_key=True),
    Column("scoring", Text, primary_key=True),
    Column("played", Integer, nullable=False),
    Column("won", Integer, nullable=False),
    Column("streak", Integer, nullable=False),
    Column("best_streak", Integer, nullable=False),
    Column("best_time", Integer),
    Column("best_score", Integer),
    Column("fewest_moves", Integer),
    Column("bankroll", BigInteger, nullable=False),
)

ladders = sa.Table(
    "ladders",
    metadata,
    _owner(),
    Column("draw", Integer, primary_key=True),
    Column("points", Integer, nullable=False),
    Column("owed", Integer, nullable=False),
    Column("run", Integer, nullable=False),
)

studies = sa.Table(
    "studies",
    metadata,
    _owner(),
    Column("game_id", BigInteger, primary_key=True),
    Column("accuracy", Double),
    Column("slips", Text, nullable=False),
)

achievements = sa.Table(
    "achievements",
    metadata,
    _owner(),
    Column("key", Text, primary_key=True),
    Column("earned_at", Double, nullable=False),
)

dailies = sa.Table(
    "dailies",
    metadata,
    Column("day", Date, primary_key=True),
    Column("number", BigInteger, nullable=False),
    Column("draw", Integer, nullable=False),
    Column("difficulty", Text, nullable=False),
    Column("line", Text, nullable=False),
    Column("coached", Boolean, nullable=False, server_default=sa.false()),
    Column("level", Integer),
)

challenges = sa.Table(
    "challenges",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("game_id", BigInteger, nullable=False),
    _owner(key=False),
    Column("number", BigInteger, nullable=False),
    Column("closes_at", Double, nullable=False),
    Column("guild_id", BigInteger),
    # These two are no longer written: `live_cards` has their place.
    Column("channel_id", BigInteger),
    Column("message_id", BigInteger),
    Column("invited_id", BigInteger),
    Column("posted_at", Double, nullable=False, server_default="0"),
    sa.Index("challenges_by_deal", "number"),
    sa.Index("challenges_by_game", "game_id"),
    sa.Index("challenges_by_player", "player_id"),
)
_IS_ADDRESSED = sa.text("invited_id IS NOT NULL")
sa.Index(
    "challenges_by_invited",
    challenges.c.invited_id,
    sqlite_where=_IS_ADDRESSED,
    postgresql_where=_IS_ADDRESSED,
)

# Each belongs to the row of `players` that stands for it. See `bot.domain.channels`.
channels = sa.Table(
    "channels",
    metadata,
    _owner(),
    Column("guild_id", BigInteger),
    Column("run", Integer, nullable=False),
    Column("hints_used", Integer, nullable=False),
    Column("hinted_at", Double, nullable=False),
    Column("message_id", BigInteger),
    Column("used_at", Double, nullable=False),
)

hands = sa.Table(
    "hands",
    metadata,
    _owner(),
    Column("game_id", BigInteger, sa.ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
    Column("taps", Text, nullable=False),
    Column("pressed_at", Double, nullable=False),
    Column("moved_at", Double, nullable=False),
    Column("wish", Text),
    Column("wished_at", Double, nullable=False),
    sa.Index("hands_by_game", "game_id"),
)

races = sa.Table(
    "races",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("guild_id", BigInteger),
    Column("number", BigInteger, nullable=False),
    Column("draw", Integer, nullable=False),
    Column("level", Integer, nullable=False),
    Column("language", Text, nullable=False),
    Column("opened_at", Double, nullable=False),
    Column("closes_at", Double, nullable=False),
    Column("starts_at", Double),
    Column("is_settled", Boolean, nullable=False),
    Column("coach", Text, nullable=False),
    Column("departed", Text, nullable=False, server_default="[]"),
    # Its channel, until another race opens there.
    Column("gathering_in", BigInteger),
    sa.Index("one_gathering_a_channel", "gathering_in", unique=True),
)

racers = sa.Table(
    "racers",
    metadata,
    _owner(),
    Column("race_id", BigInteger, sa.ForeignKey("races.id", ondelete="CASCADE"), primary_key=True),
    Column("joined_at", Double, nullable=False),
    Column("locale", Text, nullable=False),
    sa.Index("racers_by_race", "race_id"),
)

# No foreign key: a card outlives what it shows, until it has been edited to say so.
live_cards = sa.Table(
    "live_cards",
    metadata,
    Column("message_id", BigInteger, primary_key=True, autoincrement=False),
    Column("channel_id", BigInteger, nullable=False),
    Column("kind", Text, nullable=False),
    Column("subject_id", BigInteger, nullable=False),
    Column("topic_id", BigInteger, nullable=False),
    Column("ends_at", Double, nullable=False),
    Column("changes", BigInteger, nullable=False),
    Column("changes_shown", BigInteger, nullable=False),
    Column("not_before", Double, nullable=False),
    Column("token", Text),
    Column("wakes_at", Double),
    Column("digest", BigInteger),
    sa.Index("live_cards_by_topic", "kind", "topic_id"),
)

servers = sa.Table(
    "servers",
    metadata,
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("application_id", BigInteger, nullable=False),
    Column("channel_id", BigInteger),
    Column("announced_day", Date),
    Column("problem", Text),
    Column("hour", Integer, nullable=False, server_default="1"),
    Column("time_zone", Text, nullable=False, server_default="UTC"),
    Column("claimed_at", Double),
    Column("public_games", Text, nullable=False, server_default="anywhere"),
    Column("public_channels", Text, nullable=False, server_default=""),
    Column("role_id", BigInteger),
    Column("role_problem", Text),
    # The day on which its champion was last decided.
    Column("crowned_week", Date),
    Column("language", Text),
    Column("locale", Text),
    # When the bot was found to be absent. Its data is kept for a while, in case it comes back.
    Column("left_at", Double),
    Column("greeted", Boolean, nullable=False, server_default=sa.false()),
)

reminders = sa.Table(
    "reminders",
    metadata,
    _owner(),
    Column("hour", Integer),
    Column("time_zone", Text, nullable=False),
    Column("locale", Text),
    Column("channel_id", BigInteger),
    Column("reminded_day", Date),
    Column("unheeded", Integer, nullable=False),
    Column("stopped", Text),
    Column("claimed_at", Double),
)

shares = sa.Table(
    "shares",
    metadata,
    _owner(),
    Column("day", Date, primary_key=True),
    Column("guild_id", BigInteger, primary_key=True),
)

# No foreign key: a player who deletes their data keeps this row until the role is taken back.
champions = sa.Table(
    "champions",
    metadata,
    Column("guild_id", BigInteger, primary_key=True),
    Column("player_id", BigInteger, primary_key=True),
    Column("role_id", BigInteger, primary_key=True),
    Column("reigning", Boolean, nullable=False),
    Column("applied", Boolean, nullable=False),
    Column("claimed_at", Double),
)

members = sa.Table(
    "members",
    metadata,
    _owner(),
    Column("guild_id", BigInteger, primary_key=True),
    Column("name", Text, nullable=False),
    Column("removed", Boolean, nullable=False),
    sa.Index("members_by_guild", "guild_id"),
    sqlite_with_rowid=False,
)

# Each player's standings are kept under guild 0 and copied to each of their servers, so
# that reading a board is one range of one index, whatever else the database holds.
standings = sa.Table(
    "standings",
    metadata,
    _owner(),
    Column("guild_id", BigInteger, primary_key=True),
    Column("board", Text, primary_key=True),
    Column("first", BigInteger, nullable=False),
    Column("second", BigInteger, nullable=False),
    Column("third", BigInteger, nullable=False),
    Column("reached_at", BigInteger, nullable=False),
    Column("seconds", Integer, nullable=False),
    Column("expires_at", BigInteger, nullable=False),
    sa.Index(
        "standings_in_order",
        *("guild_id", "board", "first", "second", "third", "reached_at", "player_id", "expires_at"),
    ),
    sqlite_with_rowid=False,
)

marks = sa.Table(
    "marks",
    metadata,
    Column("digest", Text, primary_key=True),
    Column("guild_id", BigInteger),
    Column("expires_at", Double),
)

table_sessions = sa.Table(
    "table_sessions",
    metadata,
    _owner(),
    Column("digest", Text, nullable=False),
    # False while the digest is a link's, and true once it is that of the link's session.
    Column("opened", Boolean, nullable=False),
    Column("expires_at", Double, nullable=False),
    Column("guild_id", BigInteger),
    Column("locale", Text, nullable=False),
    sa.Index("table_sessions_by_digest", "digest", unique=True),
)

notes = sa.Table(
    "notes",
    metadata,
    Column("key", Text, primary_key=True),
    Column("value", Text, nullable=False),
)
