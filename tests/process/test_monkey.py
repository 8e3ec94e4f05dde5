"""People who press anything, old and doubled presses included, over several days.

Afterwards the stats, the stakes and the leaderboards must equal the games. The bot runs in this
process, so that its clock can be moved, but it is reached through the loopback Discord.
"""

import asyncio
import random
from collections import defaultdict
from copy import copy
from dataclasses import replace
from datetime import date
from functools import cache, partial

from bot.chat.game.routes import Verb
from bot.chat.routing import every_route, route_of
from bot.domain.records import Kind
from bot.domain.server import PublicGames
from bot.domain.standings import Bankroll, Leaderboard, Ranking, Unfinished, Win
from bot.services.account import visitors
from bot.services.social import leaderboards, servers
from bot.storage import games, schema
from engine import Rules
from engine.moves import format_line
from tests import referee
from tests.bot.world import BLUNDER, quick_searcher
from tests.process.payloads import APPLICATION
from tests.process.people import DM, GUILD, OTHER_GUILD, Person, User, shown, until

FEWEST_STEPS, MOST_STEPS = 200, 500
"""It goes on until it has tried everything, or nearly: races make each run differ a little."""
NOT_SENT_HERE = {"SetChampionRole", "SetPublicChannels", "History", "RaceInBrowser"}
"""They need roles or channels, which the loopback's servers lack, a second page, or a table."""
TEXTS = {
    "moves": ["d", "d3", "w home", "d, w 3", "1 2", "as", "7h 8s", "@everyone", "d25"],
    "date": ["today", "yesterday", "3 days ago", "03/04", "soon"],
}
LIKELIHOODS = {"scoring": 0.9, "difficulty": 0.1, "level": 0.1, "deal": 0.15, "date": 0.15}
"""That a command is given these options."""
A_DEAL = ["new", "press Deal"]
A_LOSS = [*A_DEAL, "move moves=d30", "resign"]
A_DAILY = ["wait", "daily", "win"]
A_REVIEW = [*A_LOSS, "review", "press ReviewQuestion"]
A_QUESTION = [
    *("new deal=14 draw=3", "press Deal", f"move moves={','.join(map(str, BLUNDER))}", "resign"),
    *("review", "press ReviewQuestion"),
]
A_SHARED_GAME = ["wait", "together", "press Control more", "press Control resign True"]
A_RACE = [
    *("wait", "race", "swap", "press JoinRace", "swap", "press StartRace", "pause"),
    *("press ShowRaceBoard", "press Control draw"),
]
SCENES = {
    "a won daily": A_DAILY,
    "dailies of two days": A_DAILY,
    "a won Vegas game": ["new scoring=vegas", "press Deal", "win"],
    "a challenge game": [*A_LOSS, "challenge", "swap", "press AcceptChallenge"],
    "a numbered game": ["new deal=5", "press Deal", "win"],
    Verb.FINISH: [*A_DEAL, "nearly win", "press Control finish"],
    Verb.REWIND: [*A_DEAL, "draw", "press Control more", "press Control rewind"],
    "a practice game": [*A_REVIEW, "press TryFrom"],
    "ChallengeInstead": [*A_LOSS, *A_DAILY, "challenge", "press ChallengeInstead"],
    "ChallengeWhileHidden": [*A_LOSS, "hide", "challenge", "press ChallengeWhileHidden"],
    "AcceptWhileHidden": [
        *(*A_LOSS, "challenge", "swap", "hide"),
        *("press AcceptChallenge", "press AcceptWhileHidden"),
    ],
    "DealAtLevel": [*A_DEAL, "draw", "new level=5", "press DealAtLevel"],
    "RetrySlip": [*A_QUESTION, "stats", "stats", "press RetrySlip"],
    "OpenPrivacy": ["privacy", "press Erase", "press OpenPrivacy"],
    "Export": ["privacy", "press Export"],
    Verb.SWITCH: [*A_DEAL, "wait", "daily", "press Control more", "press Control switch"],
    "TryFrom": [*A_REVIEW, "press TryFrom"],
    "Compare": [*A_DAILY, "wait", "press Compare"],
    "Watch": [*A_DAILY, "wait", "press Compare", "press Watch"],
    "LeaderboardOfDay": ["leaderboard date=soon", "press LeaderboardOfDay"],
    "ListZones": ["reminder", "press AskLocalTime reminder", "press ListZones reminder"],
    "ReviewQuestion": A_REVIEW,
    "ReviewMoment": [*A_QUESTION, "press ReviewMoment"],
    "ReviewTry": [*A_QUESTION, "press ReviewTry"],
    "ReviewOverview": [*A_REVIEW, "press ReviewOverview"],
    "a together game": ["together"],
    "NextTogether": [*A_SHARED_GAME, "press NextTogether"],
    "PlayTogether": [*A_SHARED_GAME, *["press NextTogether"] * 2, "press PlayTogether"],
    "a race game": A_RACE,
    "JoinRace": A_RACE,
    "StartRace": A_RACE,
    "LeaveRace": ["wait", "race", "press LeaveRace"],
    "RaceAgain": [*A_RACE, "wait", "press Control draw", "press RaceAgain"],
    "Rematch": [
        *(*A_LOSS, "challenge", "swap", "press AcceptChallenge", "win"),
        *("press RefreshChallenge", "press Rematch"),
    ],
    "ShowReplay": [*A_LOSS, "replay", "press ShowReplay"],
}
"""Commands, presses and waits that lead to the buttons that are hard to come by."""
SLOW = ("review", "replay", "compare", "watch", "rewind")
"""These are tried a few times only."""


class Monkey:
    def __init__(self, discord, client, seed):
        self.discord, self.client, self.app = discord, client, client.app
        self.rng = random.Random(seed)
        self.people = [Person(discord, number) for number in (1, 2, 3)]
        self.people += [Person(discord, 3, OTHER_GUILD), Person(discord, 4, None, DM)]
        self.controls = []
        """Every control ever sent: to whom, on what message, and its id and value."""
        self.tried = defaultdict(int)
        self.games, self.reached = [], set()
        self.vegas_deals = {}
        """Those that are dealt over unplayed leave no row, but their stakes stay paid."""

    async def step(self, scenes):
        """`scenes` is the weight of heading for something untried."""
        acts = [self.command, self.press, self.press_untried, self.win, self.set_a_scene, self.wait]
        await self.rng.choices(acts, [20, 25, 45, 3, scenes, 1])[0]()
        await until(lambda: not self.client.dispatcher._in_flight)
        rows = self.games = await self.rows(schema.games)
        players = {row.id for row in await self.rows(schema.players)}
        self.vegas_deals |= {row.id: row for row in rows if row.scoring == "vegas"}
        self.vegas_deals = {i: r for i, r in self.vegas_deals.items() if r.player_id in players}

    async def command(self):
        rng, person = self.rng, self.rng.choice(self.people)
        commands = {
            f"{group['name']} {command['name']}": command
            for group in self.discord.commands
            for command in group["options"]
            if person.guild_id or group["name"] == "solitaire"
        }
        untried = [name for name in commands if not self.tried[name]]
        often = ["solitaire play", "solitaire new", "solitaire daily"] * 4
        name = rng.choice(untried or [*filter(self.may_repeat, commands), *often])
        options = {
            option["name"]: self.value_for(option, person)
            for option in commands[name].get("options", ())
            if option.get("required") or rng.random() < LIKELIHOODS.get(option["name"], 0.3)
        }
        self.tried[name] += 1
        await self.send(person, lambda: person.send_slash(name, **options))

    def value_for(self, option, person):
        if "choices" in option:
            return self.rng.choice(option["choices"])["value"]
        if option["type"] == 3:
            return self.rng.choice(TEXTS[option["name"]])
        by_type = {
            4: self.rng.randint(1, 23),
            5: self.rng.random() < 0.5,
            6: User(self.rng.randint(1, 5)),
            7: person.channel,
        }
        return by_type[option["type"]]

    async def press(self):
        """Mostly a fresh control, and sometimes one from long ago."""
        recent = self.controls[-25:] if self.rng.random() < 0.8 else self.controls
        if choices := [each for each in recent if self.may_repeat(kind_of(*each[2:]))]:
            await self.press_on(*self.rng.choice(choices))

    async def press_untried(self):
        """The newest control of a kind that has been pressed least."""
        controls = self.controls[:-60:-1]
        if allowed := [each for each in controls if self.may_repeat(kind_of(*each[2:]))]:
            choice = min(allowed, key=lambda each: self.tried[kind_of(*each[2:])])
            await self.press_on(*choice, honestly=True)

    async def press_on(self, person, message, custom_id, value, honestly=False):
        if custom_id.startswith(("erase:", "hide:1")) and person.id < 3:
            return  # Two players keep their results to the end.
        self.tried[kind_of(custom_id, value)] += 1
        if not honestly and not message.private and self.rng.random() < 0.1:
            person = self.rng.choice([p for p in self.people if p.guild_id == person.guild_id])
        if not honestly and self.rng.random() < 0.5:
            custom_id = as_first_released(custom_id)
            self.tried[kind_of(custom_id, value)] += 1
        values = [value] if value else []
        await self.send(person, lambda: person.send_press(copy(message), custom_id, values))

    async def win(self, person=None, nearly=False):
        """Type the solver's win of someone's game, or all but its end."""
        end = -9 if nearly or (not person and self.rng.random() < 0.5) else None
        person = person or self.rng.choice(self.people)
        found = [row.game_id for row in await self.rows(schema.players) if row.id == person.id]
        async with self.app.db.read() as connection:
            record = await games.get(connection, found[0]) if found and found[0] else None
        if (
            record
            and not record.outcome
            and (line := quick_searcher().solve(record.board, 0.2).moves)
        ):
            text = format_line(line[:end] or line)
            await self.send(person, lambda: person.send_slash("solitaire move", moves=text))

    async def set_a_scene(self):
        """Head for something that chance has not come upon."""
        ways = [SCENES[goal] for goal in sorted(self.left_to_try()) if goal in SCENES]
        person = self.rng.choice(self.people[:2])
        await servers.change(self.app, APPLICATION, GUILD, allow_public_games)
        for step in self.rng.choice(ways or [A_LOSS]):
            if step.endswith("win"):
                await self.win(person, nearly=step != "win")
            elif step == "wait":
                await self.wait(hours=30)
            elif step == "pause":
                await self.wait(hours=0.015)
            elif step == "hide":
                await self.send(person, partial(person.send_slash, "solitaire play"))
                await self.send(person, partial(person.send_press, self.controls[-1][1], "hide:1"))
            elif step == "swap":
                person = self.people[person is self.people[0]]
            elif step.startswith("press "):
                recent = (each for each in self.controls[:-60:-1] if each[0].id < 3)
                if found := next((c for c in recent if kind_of(*c[2:]) == step[6:]), None):
                    await self.press_on(person, *found[1:], honestly=True)
            else:
                name, *options = step.split()
                pairs = (option.split("=") for option in options)
                given = {key: int(text) if text.isdigit() else text for key, text in pairs}
                await self.send(person, partial(person.send_slash, f"solitaire {name}", **given))

    def left_to_try(self):
        pressed = {word for name, times in self.tried.items() if times for word in name.split()}
        left = {*(route.__name__ for route in every_route()), *Verb} - pressed - NOT_SENT_HERE
        kept = [game for game in self.games if game.player_id < 3]
        reached = {
            "a won daily": any(g.kind == "daily" and g.outcome == "won" for g in kept),
            "dailies of two days": len({g.day for g in kept if g.kind == "daily"}) > 1,
            "a won Vegas game": any(g.scoring == "vegas" and g.outcome == "won" for g in kept),
            **{f"a {kind} game": any(g.kind == kind for g in self.games) for kind in Kind},
        }
        self.reached |= {goal for goal, done in reached.items() if done}
        return left | set(reached) - self.reached

    async def wait(self, hours=3):
        self.app.clock.now += hours * 3600
        await self.client.do_chores()
        for person, message, custom_id, _ in [c for c in self.controls if ":share" in c[2]][-1:]:
            old_board = f"board:{custom_id.split(':')[1]}:0:draw"  # Shows the daily's result anew.
            await self.send(person, partial(person.send_press, copy(message), old_board))

    async def send(self, person, once):
        """One time in five, twice at once. Every interaction must get an answer."""
        exchanges = [await once() for _ in range(2 if self.rng.random() < 0.2 else 1)]
        for exchange in await asyncio.gather(*map(shown, exchanges)):
            if exchange.form:
                zone = self.rng.choice(["Berlin", "Asia/Tokyo", "nowhere"])
                self.tried[kind_of(exchange.form["custom_id"], zone)] += 1
                exchange = await shown(await person.send_form(exchange, zone))
            await until(lambda: not self.client.dispatcher._in_flight)
            is_new = exchange.original is not exchange.pressed or not exchange.followups
            for message in filter(None, [is_new and exchange.original, *exchange.followups]):
                self.note_controls(person, message)

    def note_controls(self, person, message):
        for control in message.controls:
            if "custom_id" in control and not control.get("disabled") and control["type"] < 4:
                value = self.rng.choice(control.get("options") or [{"value": None}])["value"]
                self.controls.append((person, copy(message), control["custom_id"], value))

    def may_repeat(self, name):
        return self.tried[name] < (2 if any(word in name.lower() for word in SLOW) else 6) or not (
            any(word in name.lower() for word in (*SLOW, "erase", "remove", "hide"))
        )

    async def rows(self, table):
        async with self.app.db.read() as connection:
            return (await connection.execute(table.select())).all()


def allow_public_games(server):
    return replace(server, public_games=PublicGames.ANYWHERE)


@cache
def kind_of(custom_id, value):
    route = route_of(f"{custom_id}:{value}" if value else custom_id)
    assert route, custom_id
    details = [getattr(route, name, None) for name in ("verb", "confirmed", "setting", "tab")]
    return " ".join([type(route).__name__, *(str(each) for each in details if each)])


def as_first_released(custom_id):
    """The nearest id that the first release could have sent."""
    if ":tap:" in custom_id and "." not in custom_id:
        return custom_id.replace(":tap:", ":move:")
    return custom_id.replace(":piles:", ":pile:").replace(":next", ":skip")


async def test_after_a_monkey_the_stats_stakes_and_leaderboards_equal_the_games(
    discord, client, no_errors_logged
):
    monkey, app = Monkey(discord, client, seed=1), client.app
    for step in range(MOST_STEPS):
        await monkey.step(scenes=5 if step < FEWEST_STEPS else 20)
        if step >= FEWEST_STEPS and len(monkey.left_to_try()) <= (step - FEWEST_STEPS) // 50:
            break
    assert len(monkey.left_to_try()) <= 3, sorted(monkey.left_to_try())
    for regular in (1, 2):  # So that the leaderboards are sure to have somebody on them.
        await visitors.change(app, regular, lambda player: replace(player, hidden=False))
        await servers.restore(app, GUILD, regular)
    players = await monkey.rows(schema.players)
    for player in players:
        await visitors.settle(app, player.id)
    async with app.db.read() as connection:
        records = [await games.get(connection, row.id) for row in await monkey.rows(schema.games)]

    for record in records:
        rules, line = record.rules, list(map(str, record.game.line()))
        end = referee.replay(referee.deal(record.number), rules.draw, rules.passes, line)
        assert (end.won, sum(end.home.values())) == (record.won, record.board.cards_home)
    for player in players:
        in_play = [r for r in records if r.player_id == player.id and not r.outcome]
        assert sum(record.kind in (Kind.CASUAL, Kind.NUMBERED) for record in in_play) <= 1
    await check_hands(monkey, records)
    await check_totals(monkey, records)
    await check_leaderboards(monkey, records, {player.id for player in players if player.hidden})


async def check_hands(monkey, records):
    """No tap in a channel's game is credited twice, or to a move that was taken back."""
    hands = await monkey.rows(schema.hands)
    for record in records:
        taps = [
            int(tap) for hand in hands if hand.game_id == record.id for tap in hand.taps.split()
        ]
        assert len(taps) == len(set(taps))
        assert set(taps) <= set(range(len(record.game.taps())))
        assert not (record.kind.is_with_others and record.helped)


async def check_totals(monkey, records):
    expected = defaultdict(lambda: [0, 0, 0])
    for deal in monkey.vegas_deals.values():
        if deal.kind in ("casual", "numbered"):
            expected[deal.player_id, deal.draw, "vegas"][2] -= 52
    for record in records:
        if record.outcome and record.touched and record.kind in ("casual", "numbered", "daily"):
            figures = expected[record.player_id, record.rules.draw, record.rules.scoring.value]
            figures[0] += 1
            figures[1] += record.won
            figures[2] += 5 * record.board.cards_home * (record.rules.scoring == "vegas")
    stored = {
        (row.player_id, row.draw, row.scoring): [row.played, row.won, row.bankroll]
        for row in await monkey.rows(schema.totals)
    }
    assert stored == expected
    assert any(figures[2] for figures in stored.values())


async def check_leaderboards(monkey, records, hidden):
    async def read(*which):
        page = await leaderboards.read(monkey.app, GUILD, Leaderboard(*which), 0)
        return {row.player_id: row.standing for row in page.rows}

    members = await monkey.rows(schema.members)
    listed = {row.player_id for row in members if row.guild_id == GUILD and not row.removed}
    records = [record for record in records if record.player_id in listed - hidden]
    dailies = [record for record in records if record.kind is Kind.DAILY]
    assert len(dailies) > 1
    for day in {record.day for record in dailies}:
        assert await read(Ranking.DAY, day) == {
            each.player_id: Win(each.tier, each.game.moves, int(each.seconds))
            if each.won
            else Unfinished(each.board.cards_home)
            for each in dailies
            if each.day == day
        }
    all_time = await read(Ranking.ALL, date.min)
    winners = [record.player_id for record in dailies if record.won]
    assert {who: w.clean + w.retried + w.helped for who, w in all_time.items()} == {
        who: winners.count(who) for who in winners
    }

    deals = [d for d in monkey.vegas_deals.values() if d.kind == "casual"]
    for draw, passes in {(deal.draw, deal.passes) for deal in deals}:
        expected = defaultdict(lambda: [0, 0, 0])
        for deal in deals:
            if (deal.draw, deal.passes) == (draw, passes) and deal.player_id in listed - hidden:
                ended = [r for r in records if r.id == deal.id and r.outcome and r.touched]
                figures = expected[deal.player_id]
                figures[0] += sum(5 * record.board.cards_home for record in ended) - 52
                figures[1] += len(ended)
                figures[2] += sum(record.helped for record in ended)
        stored = await read(Ranking.BANKROLL, date.min, Rules(draw, passes))
        assert stored == {who: Bankroll(*figures) for who, figures in expected.items()}
