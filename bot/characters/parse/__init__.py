"""Parsing sheets, pools, gear and rosters from what people type and upload."""
