"""Characters, foes and gear in words."""
