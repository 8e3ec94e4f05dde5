"""A server's settings, on one screen: all of them in words, over the controls of one."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

import discord

from bot.chat import wording
from bot.chat.request import Request, handles
from bot.chat.screen import Button, Menu, Picker, Row, Screen, chosen_if
from bot.chat.social import permissions, time_zones, zone_picker
from bot.chat.social.routes import (
    AdminTab,
    AskLocalTime,
    AskPostZone,
    OpenAdmin,
    SetChampionRole,
    SetPostChannel,
    SetPostHour,
    SetPostZone,
    SetPublicChannels,
    SetPublicGames,
    SetServerLanguage,
    ZoneSetting,
)
from bot.chat.social.server_language import has_no_language
from bot.domain.errors import Refusal
from bot.domain.schedules import post_time
from bot.domain.server import PostProblem, PublicGames, RoleProblem, Server
from bot.locales import ENGLISH, languages, reader_for
from bot.services.social import servers
from engine.language import say
from engine.messages import Code, Series, later

_MOST_CHANNELS = 25
_NONE = "0"
_TABS = {
    AdminTab.POST: later("Daily post"),
    AdminTab.GAMES: later("Public games"),
    AdminTab.CHAMPION: later("Champion"),
    AdminTab.LANGUAGE: later("Language"),
}
_PLACES = {
    # Translators: This and the next two answer "Where are games public?"
    PublicGames.ANYWHERE: later("Anywhere"),
    PublicGames.CHOSEN: later("Only in chosen channels"),
    PublicGames.NOWHERE: later("Nowhere"),
}
_POST_PROBLEMS = {
    PostProblem.CHANNEL_DELETED: later("The post's channel was deleted, so posts were turned off."),
    PostProblem.FORBIDDEN: later(
        "The bot lacks permission to view or send messages in the post's channel, so posts were "
        "turned off."
    ),
    PostProblem.REJECTED: later(
        "Discord would not take the last post. AutoMod may have blocked it."
    ),
}
_ROLE_PROBLEMS = {
    RoleProblem.DELETED: later("The champion's role has been deleted. Choose another."),
    RoleProblem.RESERVED: later("Discord lets no bot give that role. Make a new one."),
    RoleProblem.HAS_PERMISSIONS: later(
        "The champion's role must carry no permissions, in the server or in any channel. Clear "
        "them, or make a new role, then choose it again."
    ),
    RoleProblem.NO_MANAGE_ROLES: later(
        "The bot needs the Manage Roles permission to give the champion's role. Grant it, then "
        "choose the role again."
    ),
    RoleProblem.TOO_HIGH: later(
        "The champion's role is too high. Drag it below the bot's own in the server's list of "
        "roles, then choose it again."
    ),
    RoleProblem.TWO_FACTOR: later(
        "This server requires two-factor sign-in to manage roles. The champion's role cannot move "
        "until the bot's owner turns that on for their Discord account."
    ),
    RoleProblem.NOT_GIVEN: later("Discord would not give the champion the role. Choose it again."),
    RoleProblem.NOT_TAKEN_BACK: later(
        "The bot could not take the role back from the last champion. Remove it by hand."
    ),
}
NO_LANGUAGE = later(
    "The daily post and challenge cards are in English, as only a Community server has a language "
    "in Discord."
)


class AdminRefusal(Code):
    NOT_AN_ADMIN = later("This needs the Manage Server permission, in a server.")


async def admit(request: Request) -> tuple[discord.Interaction, int]:
    """The interaction and server of an admin. A server can open the command to anyone."""
    await request.viewer()
    interaction, guild_id = request.interaction, request.visitor.guild_id
    if interaction and guild_id:
        allowed = interaction.permissions
        if allowed.manage_guild or allowed.administrator:
            return interaction, guild_id
    raise Refusal(AdminRefusal.NOT_AN_ADMIN())


async def show(request: Request, tab: AdminTab = AdminTab.POST, warning: str = "") -> Screen:
    interaction, guild_id = await admit(request)
    server = await servers.get(request.app, guild_id)
    sections = [
        f"**{say(_TABS[AdminTab.POST])}**\n{post_in_words(server, request.app.clock())}",
        f"**{say(_TABS[AdminTab.GAMES])}**\n{_public_games_in_words(server)}",
        f"**{say(_TABS[AdminTab.CHAMPION])}**\n{_champion_in_words(server)}",
        f"**{say(_TABS[AdminTab.LANGUAGE])}**\n{_language_in_words(server, interaction.client)}",
    ]
    warnings = dict.fromkeys([*problems(server), *([f"⚠️ {warning}"] if warning else [])])
    tabs = [
        Button(say(name), OpenAdmin(each), chosen_if(each is tab)) for each, name in _TABS.items()
    ]
    controls = _controls(server, tab, await language_offer(request, server))
    return Screen("\n\n".join([*sections, *warnings]), [tabs[:2], tabs[2:], *controls])


@handles(OpenAdmin)
async def open_tab(request: Request, route: OpenAdmin) -> Screen:
    return await show(request, route.tab)


@handles(SetPostChannel)
async def pick_channel(request: Request, route: SetPostChannel) -> Screen:
    return await show(
        request, AdminTab.POST, await set_channel(request, next(iter(route.ids), None))
    )


@handles(SetPostHour)
async def set_hour(request: Request, route: SetPostHour) -> Screen:
    await change(request, lambda old: replace(old, when=replace(old.when, hour=route.hour % 24)))
    return await show(request)


@handles(AskPostZone)
async def ask_zone(request: Request, _route: AskPostZone) -> Screen:
    await admit(request)
    return zone_picker.name_form(SetPostZone())


@handles(SetPostZone)
async def set_zone(request: Request, route: SetPostZone) -> Screen:
    await admit(request)
    zone = await zone_picker.typed_zone(request, ZoneSetting.POST, route.typed)
    if isinstance(zone, Screen):
        return zone
    await change(request, lambda old: replace(old, when=replace(old.when, time_zone=zone)))
    return zone_picker.with_local_time(request, await show(request), zone)


@handles(SetPublicGames)
async def set_public_games(request: Request, route: SetPublicGames) -> Screen:
    await change(request, lambda old: replace(old, public_games=route.where))
    return await show(request, AdminTab.GAMES)


@handles(SetPublicChannels)
async def pick_public_channels(request: Request, route: SetPublicChannels) -> Screen:
    chosen = PublicGames.CHOSEN
    await change(request, lambda old: replace(old, public_games=chosen, public_channels=route.ids))
    return await show(request, AdminTab.GAMES)


@handles(SetChampionRole)
async def pick_role(request: Request, route: SetChampionRole) -> Screen:
    interaction, guild_id = await admit(request)
    role_id, guild = next(iter(route.ids), None), interaction.client.get_guild(guild_id)
    if role_id and (guild is None or guild.unavailable):
        warning = say("I cannot see this server's roles just now. Try again in a minute.")
        return await show(request, AdminTab.CHAMPION, warning)
    if role_id and guild and (problem := permissions.problem_with_role(guild, role_id)):
        return await show(request, AdminTab.CHAMPION, say(_ROLE_PROBLEMS[problem]))
    if role_id and guild and not permissions.may_give(guild, interaction.user, role_id):
        warning = say(
            "You can choose only a role that you could give yourself. That takes Manage Roles, "
            "and a role of your own above it."
        )
        return await show(request, AdminTab.CHAMPION, warning)
    await change(request, lambda old: replace(old, role_id=role_id, role_problem=None))
    return await show(request, AdminTab.CHAMPION)


@handles(SetServerLanguage)
async def set_language(request: Request, route: SetServerLanguage) -> Screen:
    language = route.language if route.language in languages() else None
    await change(request, lambda old: replace(old, language=language))
    return await show(request, AdminTab.LANGUAGE)


async def set_channel(request: Request, channel_id: int | None) -> str:
    """Move the daily post there, if the bot can post there. Returns any warning."""
    interaction, _ = await admit(request)
    missing = permissions.missing_to_post(interaction, channel_id) if channel_id else []
    if missing:
        return say(
            "I cannot post in {channel}, so nothing was changed. Missing there: {permissions}.",
            channel=f"<#{channel_id}>",
            permissions=Series(missing),
        )
    await change(request, lambda old: replace(old, channel_id=channel_id, problem=None))
    if missing is None:
        return say("I could not check that channel. I need View Channel and Send Messages there.")
    return ""


async def change(request: Request, edit: Callable[[Server], Server]) -> None:
    interaction, guild_id = await admit(request)
    locale = interaction.guild_locale.value if interaction.guild_locale else None
    await servers.change(
        request.app,
        interaction.application_id,
        guild_id,
        lambda old: replace(edit(old), locale=locale or old.locale),
    )


async def language_offer(request: Request, server: Server) -> list[Button]:
    """A button for the admin's own language, if posts would otherwise be English by default."""
    interaction, _ = await admit(request)
    own = reader_for((await request.viewer()).language, request.locale)
    if own is ENGLISH or not server.channel_id or not has_no_language(server, interaction.client):
        return []
    label = say("Post in: {language}", language=languages()[own.language])
    return [Button(label, SetServerLanguage(own.language))]


def problems(server: Server) -> list[str]:
    found = [say(_POST_PROBLEMS[server.problem])] if server.problem else []
    found += [say(_ROLE_PROBLEMS[server.role_problem])] if server.role_problem else []
    return [f"⚠️ {problem}" for problem in found]


def post_in_words(server: Server, now: float) -> str:
    if server.channel_id is None:
        return say("Off. Choose a channel to turn it on.")
    turn = server.when.next_turn(now, server.announced_day)
    next_post = post_time(turn)
    lines = [
        say(
            "In {channel} at {hour}, {zone} time.",
            channel=f"<#{server.channel_id}>",
            hour=time_zones.hour_name(server.when.hour),
            zone=time_zones.zone_name(server.when.time_zone),
        )
    ]
    if next_post <= now:
        lines.append(say("Today's is due, and goes out within a minute."))
    else:
        lines.append(say("The next goes out {when}.", when=wording.moment(next_post)))
    if turn < next_post:
        lines.append("-# " + say("It waits for 01:00 UTC, when yesterday's podium is final."))
    return "\n".join(lines)


def _public_games_in_words(server: Server) -> str:
    if server.public_games is PublicGames.ANYWHERE:
        return say("Anywhere, unless a player makes theirs private.")
    if server.public_games is PublicGames.NOWHERE or not server.public_channels:
        return say("Nowhere. Each game is seen only by its player.")
    channels = Series(f"<#{each}>" for each in server.public_channels)
    return say("In {channels}, threads included. Elsewhere games are private.", channels=channels)


def _champion_in_words(server: Server) -> str:
    if server.role_id is None:
        return say("No role. Choose one that has no permissions.")
    goes_to = say(
        "{role} goes to last week's leader, and moves on Mondays at 01:00 UTC.",
        role=f"<@&{server.role_id}>",
    )
    caution = say("I cannot tell whether it opens a channel that is hidden from me.")
    return f"{goes_to}\n-# {caution}"


def _language_in_words(server: Server, client: discord.Client) -> str:
    if name := languages().get(server.language or ""):
        return say("Posts, challenges and games with others are in: {language}", language=name)
    if has_no_language(server, client):
        return say(NO_LANGUAGE)
    return say("Posts, challenges and games with others follow this server's language in Discord.")


def _controls(server: Server, tab: AdminTab, language_offer: list[Button]) -> list[Row]:
    match tab:
        case AdminTab.POST:
            channel = Picker("text channels", SetPostChannel(), _some(server.channel_id))
            zone = time_zones.zone_name(server.when.time_zone)
            return [
                Menu(say("Choose a channel"), (), picker=channel),
                time_zones.hour_menu(say("Choose an hour"), SetPostHour, server.when.hour),
                [
                    Button(say("Time zone: {zone}", zone=zone), AskLocalTime(ZoneSetting.POST)),
                    Button(say("Turn off"), SetPostChannel(_NONE), enabled=bool(server.channel_id)),
                    *language_offer,
                ],
            ]
        case AdminTab.GAMES:
            places = [(say(name), SetPublicGames(each)) for each, name in _PLACES.items()]
            where = Menu(
                say("Where are games public?"), places, SetPublicGames(server.public_games)
            )
            if server.public_games is not PublicGames.CHOSEN:
                return [where]
            channels = Picker(
                "channels", SetPublicChannels(), server.public_channels, _MOST_CHANNELS
            )
            return [where, Menu(say("Choose channels"), (), picker=channels)]
        case AdminTab.CHAMPION:
            role = Picker("roles", SetChampionRole(), _some(server.role_id))
            off = Button(say("Turn off"), SetChampionRole(_NONE), enabled=bool(server.role_id))
            return [Menu(say("Choose a role"), (), picker=role), [off]]
        case AdminTab.LANGUAGE:
            names = {_NONE: say("Follow Discord"), **languages()}
            options = [(name, SetServerLanguage(tag)) for tag, name in names.items()]
            return [Menu(say("Language"), options, SetServerLanguage(server.language or _NONE))]


def _some(chosen: int | None) -> list[int]:
    return [chosen] if chosen else []
