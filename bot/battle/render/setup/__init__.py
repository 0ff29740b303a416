"""The forms and answers for joining a battle or a duel."""
