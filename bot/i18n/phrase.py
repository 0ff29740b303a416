"""Messages that are chosen in one place and worded in another, once the reader's language is known."""


class Phrase:
    """A catalogue message and its facts. Facts that are strings are shown as text, never as markup."""

    __slots__ = ("facts", "message")

    def __init__(self, message: str, /, **facts: object) -> None:
        self.message = message
        self.facts = facts


class Refused(Exception):
    """Something was not done, and nothing changed. The phrase tells the person why."""

    def __init__(self, message: str, /, **facts: object) -> None:
        super().__init__(message, facts)
        self.phrase = Phrase(message, **facts)


class OldCard(Refused):
    """A card answers a question that is no longer open. The explanation leads to the current one."""

    def __init__(self, battle: int) -> None:
        super().__init__(Phrase("That card is out of date, so nothing was changed.").message)
        self.battle = battle
