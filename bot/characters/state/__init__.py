"""The shapes of sheets, gear and described fighters. A change must still read what is stored."""
