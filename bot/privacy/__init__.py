"""Handing over and deleting what is held about a person."""
