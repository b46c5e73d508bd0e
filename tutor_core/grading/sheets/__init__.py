"""Marking a spreadsheet of answers."""
