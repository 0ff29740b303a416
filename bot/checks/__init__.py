"""Checks outside a battle: parsing, rolling, storing and showing them."""
