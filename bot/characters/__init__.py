"""Sheets, ready-made characters, saved foes, gear and rosters."""
