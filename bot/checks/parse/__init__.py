"""Parsing a check as somebody typed it. What could mean two things is refused."""
