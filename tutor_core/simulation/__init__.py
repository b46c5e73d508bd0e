"""Simulated students, on whom planners are trained and compared. A server never imports this."""
