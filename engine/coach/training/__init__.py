"""What only `scripts/fit_coach.py` needs. The bot never imports this."""
