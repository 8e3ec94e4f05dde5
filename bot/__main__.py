"""`python -m bot` is the `klondike` command."""

from bot.cli import main

raise SystemExit(main())
