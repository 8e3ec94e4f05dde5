"""What a game with others needs to know about the place where it is asked for."""

from bot.chat.request import Request
from bot.chat.social.server_language import has_no_language, reader_of
from bot.domain.errors import Refusal
from bot.services.social import servers
from engine.language import reader
from engine.messages import Code, later


class PlaceRefusal(Code):
    REPLIES_ARE_PRIVATE = later(
        "Only you can see my replies here, so nobody could join in. You need the Use External "
        "Apps permission, or an admin can add me to this server."
    )


def check_others_will_see(request: Request) -> None:
    """Without that permission, Discord makes private every reply of a user's own install."""
    interaction = request.interaction
    if (
        interaction
        and interaction.guild_id
        and not interaction.client.get_guild(interaction.guild_id)
    ):
        allowed = interaction.permissions
        if not (allowed.use_external_apps or allowed.administrator):
            raise Refusal(PlaceRefusal.REPLIES_ARE_PRIVATE())


async def language(request: Request) -> str:
    """Everyone sees one message. It is in the server's language, or else in the asker's."""
    await request.viewer()
    client = request.interaction.client if request.interaction else None
    if client and request.visitor.guild_id:
        server = await servers.get(request.app, request.visitor.guild_id)
        if not has_no_language(server, client):
            return reader_of(server, client).language
    return reader().language
