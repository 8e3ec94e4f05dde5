"""A daily as a small picture in emoji: shared, or beside the winner's and the coach's."""

from __future__ import annotations

from dataclasses import replace

from bot.chat import buttons, wording
from bot.chat.request import Request, handles
from bot.chat.screen import Button, Screen, notice
from bot.chat.social.routes import Compare, PlayDaily, Share, Watch
from bot.presenters import facts
from bot.presenters import sharing as words
from bot.services.game import aftermath
from bot.services.social import sharing
from bot.services.social.sharing import Summary, Whose
from engine.language import say
from renderer.requests import ReplayFilm


@handles(Share)
async def share(request: Request, route: Share) -> Screen:
    """It has no markdown and no timestamp, so that it can be pasted anywhere."""
    player, summary, may_post = await sharing.share(request.app, request.visitor, route.game)
    request.follow_settings(player)
    after = await aftermath.of(request.app, summary.game, request.visitor.guild_id)
    if may_post:
        text = words.text(summary, after, wording.name(request.name))
        return Screen(text, [[buttons.play_daily()]], private=False, fresh=True)
    if player.hidden:
        why = say("You are hidden, so I have posted nothing. Here it is to copy.")
    else:
        why = say("You have shared this already. Here it is to copy.")
    return notice(f"-# {why}\n{words.text(summary, after)}")


@handles(Compare)
async def compare(request: Request, route: Compare) -> Screen:
    await request.viewer()
    day, found = route.day, await sharing.compare(request.app, request.visitor, route.day)
    own, winner = found.own, found.winner
    parts, watch = [say("**Daily · {day}**", day=day)], []
    if own:
        parts.append(_section(say("**You**"), own))
        if own.game.moves:
            watch.append(Button(say("Watch mine"), Watch(day, Whose.OWN)))
    else:
        parts.append(say("You did not play this one."))
    if own and winner and own.game.id == winner.game.id:
        parts[-1] = _section(say("🥇 **You**"), own)
    elif winner:
        parts.append(_section(f"🥇 **{wording.name(found.winner_name)}**", winner))
        watch.append(Button(say("Watch the winner"), Watch(day, Whose.WINNER)))
    if found.coached:
        heading, label = say("**The coach**, who saw only what you could"), say("Watch the coach")
    else:
        heading, label = say("**The solver**, who saw every card"), say("Watch the solver")
    par = facts.par(found.par)
    parts.append(f"{heading}\n{words.picture(found.par_stretches, won=True)}\n-# {par}")
    parts.append(say("-# A square is ten moves, mostly: ⬜ drawing, 🟦 building, 🟩 sending home."))
    practise = Button(say("Practise this deal"), PlayDaily(day))
    rows = [watch, [Button(label, Watch(day, Whose.PAR)), practise]]
    return Screen("\n".join(parts), rows, fresh=True)


@handles(Watch)
async def watch(request: Request, route: Watch) -> Screen:
    await request.viewer()
    found, film = await sharing.watch(request.app, request.visitor, route.day, route.whose)
    match route.whose:
        case Whose.OWN:
            title = say("**Your game** · {day}", day=route.day)
        case Whose.WINNER:
            name = wording.name(found.winner_name)
            title = say("**The winner, {name}** · {day}", name=name, day=route.day)
        case Whose.PAR if found.coached:
            title = say("**The coach's game** · {day}", day=route.day)
        case Whose.PAR:
            title = say("**The solver's game** · {day}", day=route.day)
    screen = notice(f"{title}\n-# {facts.moves(len(film.moves))}")
    return replace(screen, picture=ReplayFilm(film.positions, film.moves))


def _section(heading: str, summary: Summary) -> str:
    picture = words.picture(summary.stretches, won=summary.game.won)
    return f"{heading}\n{picture}\n-# {facts.result_line(summary.game)}"
