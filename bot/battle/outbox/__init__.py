"""The battles' side of the outbox: what a queued message says, and what its fate means."""
