"""Playing by taps: what is offered, what follows by itself, and ways to go on."""
