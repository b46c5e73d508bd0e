"""Marking a sentence against reference answers and known misconceptions."""
