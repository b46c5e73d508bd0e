"""Each course's fitted student models."""
