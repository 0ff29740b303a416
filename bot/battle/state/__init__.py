"""The shapes of a stored battle. A change must still read what earlier releases wrote."""
