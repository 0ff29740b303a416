"""Checks outside a battle: reading, rolling, keeping and showing them."""
