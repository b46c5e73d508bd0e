"""One turn of a lesson: a student's move in, events and replies out. Nothing here does I/O.

`handlers.py` maps each intent to a function of the turn. The tutor's own lead runs through `flow.py`.
"""
