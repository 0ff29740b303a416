"""Claiming opponents and giving orders."""
