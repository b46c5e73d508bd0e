"""Matching and gap-fill: questions of several parts, each of which is marked as a small question."""
