"""Commands, components and screens."""
