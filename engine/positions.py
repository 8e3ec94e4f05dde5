"""Migration 2, which is released and so cannot be edited, imports its reader from here."""

from engine.formats.position_text import read_piles

__all__ = ["read_piles"]
