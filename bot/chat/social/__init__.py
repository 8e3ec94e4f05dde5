"""The daily, leaderboards, challenges and a server's settings."""
