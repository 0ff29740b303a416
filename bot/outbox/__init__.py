"""Queued messages and the worker that sends them. It knows nothing of battles."""
