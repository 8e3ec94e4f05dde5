"""Deals and positions as text: our own form, and other programs'."""
