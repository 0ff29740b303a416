"""The real bot on a simulated Discord, to be played in a browser."""
