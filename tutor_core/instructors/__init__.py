"""Instructors' accounts."""

from tutor_core.instructors.accounts import AccountRefused, Accounts, Instructor

__all__ = ["AccountRefused", "Accounts", "Instructor"]
