"""Fits the student model to a log of answers."""
