import discord
import pytest

from tests.bot.dailies import lay_out


@pytest.fixture
async def club(club):
    await lay_out(club.app)
    club.env.bot.outbox.calls_a_second = 10**6
    return club


@pytest.fixture
def admin(club):
    powers = discord.Permissions(manage_guild=True, manage_roles=True)
    role = club.guild.create_role("admins", permissions=powers)
    return club.join("admin", roles=[role])
