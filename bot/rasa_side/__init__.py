"""Code that Rasa loads. It runs in Rasa's own Python 3.10 environment and imports nothing else of Tutorloop."""
