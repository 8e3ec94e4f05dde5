"""Talking to Discord: the connection, its deadlines, and the delivery of screens."""
