"""Moodle's GIFT format."""

from tutor_core.importers.banks.gift.reader import read, recognises

__all__ = ["read", "recognises"]
