"""Readers of question banks."""
