"""A class of simulated students, to show what the console does."""
