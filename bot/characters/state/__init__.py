"""The data of sheets, gear and fighters. It is stored, so a change must still load the old form."""
