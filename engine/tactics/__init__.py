"""The autopilot. It is given the public battle only, so it knows no more than a player does."""

from engine.tactics.advice import Kind, Suggestion, suggestions
from engine.tactics.choice import choose_order
from engine.tactics.claims import choose_claim
from engine.tactics.odds import chances

__all__ = ["Kind", "Suggestion", "chances", "choose_claim", "choose_order", "suggestions"]
