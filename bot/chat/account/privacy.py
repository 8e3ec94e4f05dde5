"""What is stored about a player, and their say over it."""

from dataclasses import replace

from bot.chat.account.routes import Erase, Export, Hide, OpenPrivacy
from bot.chat.request import Request, handles
from bot.chat.screen import Button, Screen, Style, Upload, notice
from bot.presenters import labels
from bot.services.account import privacy, visitors
from engine.language import say


async def show(request: Request) -> Screen:
    held = await _held(request)
    hidden = bool(held.player and held.player.hidden)
    lines = [
        say("**Your data**"),
        say(
            "The bot stores your Discord id and display names, the servers where you have used "
            "it, your settings and reminder, and your games, results, levels and achievements. "
            "It cannot read your messages."
        ),
        say(
            "Unless you hide, others can see your stats, and your name and results on "
            "leaderboards, daily posts and challenges. They can also watch a daily in which you "
            "came first, once it has closed."
        ),
        say(
            "It also stores which moves you made in a channel's game, and the races that you "
            "join. Unless you hide, those name you to the channel."
        ),
    ]
    if request.app.table_url:
        lines.append(
            say(
                "If you open the browser table, the bot's operator can see your IP address. "
                "The bot does not store it."
            )
        )
    if not held.anything:
        lines.append(say("The bot has nothing stored about you."))
    elif hidden:
        lines.append(say("**You are hidden.**"))
    if request.app.policy_url:
        lines.append(f"[{say('Privacy policy')}](<{request.app.policy_url}>)")
    label = say("Show me to others") if hidden else say("Hide me from others")
    rows = [
        [Button(say("Export as JSON"), Export()), Button(label, Hide(not hidden))],
        [Button(say("Delete everything"), Erase(), Style.RED, enabled=held.anything)],
    ]
    return Screen("\n".join(lines), rows)


@handles(OpenPrivacy)
async def reopen(request: Request, _route: OpenPrivacy) -> Screen:
    return await show(request)


@handles(Hide)
async def hide(request: Request, route: Hide) -> Screen:
    player = await request.player()
    await visitors.change(request.app, player.id, lambda now: replace(now, hidden=route.hidden))
    return await show(request)


@handles(Export)
async def export(request: Request, _route: Export) -> Screen:
    if not (await _held(request)).anything:
        return notice(say("The bot has nothing stored about you."))
    name, data = await privacy.export(request.app, request.visitor.id)
    upload = Upload(name, data, say("Your data"))
    return Screen(say("Everything stored about you."), upload=upload, fresh=True)


@handles(Erase)
async def erase(request: Request, route: Erase) -> Screen:
    await _held(request)
    if route.confirmed:
        await privacy.delete(request.app, request.visitor.id)
        return Screen(say("Your data has been deleted. If you play again, you start afresh."))
    question = say(
        "Delete your games, stats, levels, streaks, achievements, reminder and settings, in every "
        "server? **This cannot be undone.**"
    )
    limits = say(
        "If you have begun today's daily or an open challenge, you cannot play it again. If an "
        "admin took you off their leaderboards, that stands. For these alone, a fingerprint of "
        "your id is kept."
    )
    answers = [
        Button(say("Yes, delete everything"), Erase(confirmed=True), Style.RED),
        Button(say(labels.CANCEL), OpenPrivacy()),
    ]
    return Screen(f"{question}\n{limits}", [answers])


async def _held(request: Request) -> privacy.Held:
    """Unlike other screens, these do not even note that a player has been in this server."""
    held = await privacy.held(request.app, request.visitor.id)
    if held.player:
        request.follow_settings(held.player)
    return held
