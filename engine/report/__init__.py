"""What happened in a round: every die and modifier, kept as data and worded later.

Reports are stored. What follows from their fields is a property, so that old reports have it too.
"""

from engine.report.attempts import (
    Deed,
    DeedFailure,
    Flight,
    FlightFailure,
    Morale,
    Stunt,
    Switch,
    SwitchFailure,
)
from engine.report.fighting import Blow, DamageSource, Exchange, Failure, Harm, Roll, ShotFailure, Strike
from engine.report.whole import FallCause, Report

__all__ = [
    "Blow",
    "DamageSource",
    "Deed",
    "DeedFailure",
    "Exchange",
    "Failure",
    "FallCause",
    "Flight",
    "FlightFailure",
    "Harm",
    "Morale",
    "Report",
    "Roll",
    "ShotFailure",
    "Strike",
    "Stunt",
    "Switch",
    "SwitchFailure",
]
