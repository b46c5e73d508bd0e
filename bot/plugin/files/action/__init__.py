"""Relays a lesson to Tutorloop. It needs Python 3.10 and rasa-sdk 3.6, and nothing else."""
