"""From a view of a battle and a language to text and pictures."""
