"""Builds, trains and supervises Rasa in an environment of its own."""
