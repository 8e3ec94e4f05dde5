"""Discord's codes for the refusals that posts, reminders and role changes tell apart."""

UNKNOWN_CHANNEL = 10003
MISSING_ACCESS = 50001
MISSING_PERMISSIONS = 50013
NEEDS_TWO_FACTOR = 60003

PASSING = (40003, 40004)
"""DMs are being opened too fast, or sending is off for now."""
NOT_A_MEMBER = (10007, 10013)
"""The user has left the server, or Discord."""
TAKES_NO_DMS = (50007, 50278, 10013)
"""The user allows no DM from the bot, shares no server with it, or has left Discord."""
