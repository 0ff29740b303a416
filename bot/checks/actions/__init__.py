"""What people can do with checks, calls, effects and ordinary dice."""
