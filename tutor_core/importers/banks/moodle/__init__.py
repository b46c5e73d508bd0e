"""Moodle XML question banks."""

from tutor_core.importers.banks.moodle.bank import read, recognises

__all__ = ["read", "recognises"]
