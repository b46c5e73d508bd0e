"""Rasa custom actions: each makes one call into the tutor core."""
