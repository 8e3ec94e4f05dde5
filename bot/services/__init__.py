"""Use cases. Each loads, applies and saves; none knows about Discord."""
