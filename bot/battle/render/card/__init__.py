"""The order card and its pages."""
