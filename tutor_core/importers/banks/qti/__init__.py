"""QTI 1.2 quizzes and banks, as Canvas, Blackboard, Brightspace and Respondus export them."""

from tutor_core.importers.banks.qti.bank import read, recognises

__all__ = ["read", "recognises"]
