"""Measures the figures that the docs report."""
