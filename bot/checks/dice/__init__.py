"""Ordinary dice such as `1d20+4`: parsing them and rolling them."""
