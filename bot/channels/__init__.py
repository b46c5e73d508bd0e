"""The tutor in chat apps."""
