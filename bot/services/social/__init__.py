"""What players share: the daily, leaderboards, challenges and servers."""
