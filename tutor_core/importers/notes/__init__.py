"""Readers of lecture notes and slides."""
