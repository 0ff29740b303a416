"""A server's settings in words."""
