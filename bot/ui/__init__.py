"""Posts and pages, described without Discord's classes."""
