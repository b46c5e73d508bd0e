"""Randomised comparisons of ways to tutor."""
