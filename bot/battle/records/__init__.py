"""Parsing, replaying and writing fight records."""
