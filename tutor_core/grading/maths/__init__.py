"""Typed maths: a bounded grammar, its tree, and what can be asked of that tree. Nothing here runs input as code."""
