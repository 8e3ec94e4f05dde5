"""The bot's own values and rules: records, errors, days and achievements."""
