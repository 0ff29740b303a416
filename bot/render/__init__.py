"""From a view or an event, and a language, to text and pictures."""
