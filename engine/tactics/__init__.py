"""The autopilot. It is given the public battle only, so it knows no more than a player does."""

from engine.tactics._replies import Reply, archers, prospects_by_reply
from engine.tactics.advice import Kind, Suggestion, suggestions
from engine.tactics.choice import choose_order
from engine.tactics.claims import choose_claim
from engine.tactics.odds import chances
from engine.tactics.offering import Gain, Offer, has_choice, offered, offers
from engine.tactics.prospects import Prospect, flight, flight_chance, prospect

__all__ = [
    "Gain",
    "Kind",
    "Offer",
    "Prospect",
    "Reply",
    "Suggestion",
    "archers",
    "chances",
    "choose_claim",
    "choose_order",
    "flight",
    "flight_chance",
    "has_choice",
    "offered",
    "offers",
    "prospect",
    "prospects_by_reply",
    "suggestions",
]
