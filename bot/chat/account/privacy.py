"""What is stored about a player, and their say over it."""

from dataclasses import replace

from bot.chat.account.routes import Erase, Export, Hide, OpenPrivacy
from bot.chat.request import Request, handles
from bot.chat.screen import Button, Screen, Style, Upload
from bot.domain.errors import Refusal
from bot.services import privacy, visitors
from bot.services.limits import HEAVY

_STORED = """**Your data**
The bot stores your Discord id and display names, the servers where you have used it, your \
settings, and your games, results and achievements. It cannot read your messages.
Other players can see your stats, and your name and results on their server's boards, unless you \
hide them."""
_NOTHING = "The bot has nothing stored about you."


async def show(request: Request) -> Screen:
    player = await privacy.find(request.app, request.visitor.id)
    hidden = bool(player and player.hidden)
    lines = [_STORED, _NOTHING if player is None else "**You are hidden.**" if hidden else ""]
    if request.app.policy_url:
        lines.append(f"[Privacy policy](<{request.app.policy_url}>)")
    label = "Show me on boards" if hidden else "Hide me from boards"
    rows = [
        [Button("Export as JSON", Export()), Button(label, Hide(not hidden))],
        [Button("Delete everything", Erase(), Style.RED, enabled=player is not None)],
    ]
    return Screen("\n".join(filter(None, lines)), rows)


@handles(OpenPrivacy)
async def reopen(request: Request, _route: OpenPrivacy) -> Screen:
    return await show(request)


@handles(Hide)
async def hide(request: Request, route: Hide) -> Screen:
    player = await request.player()
    await visitors.change(
        request.app, player.id, lambda player: replace(player, hidden=route.hidden)
    )
    return await show(request)


@handles(Export)
async def export(request: Request, _route: Export) -> Screen:
    request.app.limit.spend(request.visitor.id, HEAVY)
    if await privacy.find(request.app, request.visitor.id) is None:
        raise Refusal(_NOTHING)
    name, data = await privacy.export(request.app, request.visitor.id)
    return Screen(
        "Everything stored about you.", upload=Upload(name, data, "Your data"), fresh=True
    )


@handles(Erase)
async def erase(request: Request, route: Erase) -> Screen:
    if not route.confirmed:
        return Screen(
            "Delete your games, stats, streaks, achievements and settings, in every server? "
            "**This cannot be undone.**",
            [
                [
                    Button("Yes, delete everything", Erase(confirmed=True), Style.RED),
                    Button("Cancel", OpenPrivacy()),
                ]
            ],
        )
    await privacy.delete(request.app, request.visitor.id)
    return Screen("Everything about you has been deleted. If you play again, you start afresh.")
