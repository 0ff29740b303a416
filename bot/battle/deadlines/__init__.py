"""What happens when a battle's time runs out, and the worker that waits for it."""
