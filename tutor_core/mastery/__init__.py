"""Mastery: a Bayesian network over the prerequisites, fed by single answers and, through fuzzy rules, by checks."""
