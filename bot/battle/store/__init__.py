"""Loading and saving battles."""
