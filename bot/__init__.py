"""The Discord bot. Private: its interface is the `klondike` command and the settings."""
