"""Simulated students, played through the lesson code: placement and style. See docs/methods.md."""
