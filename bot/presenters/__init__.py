"""What both front ends say of a game, as plain values in the present reader's language.

A sentence may hold `**bold**` marks, and no other markup. None holds a user's own text.
"""
