"""The shapes of what is stored. A change here must still read what earlier releases wrote."""
