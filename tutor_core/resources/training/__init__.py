"""Trains the recommender. Only this package imports torch, and a server never imports it."""
