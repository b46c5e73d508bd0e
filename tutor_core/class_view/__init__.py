"""The class as its instructor sees it: mastery by student and topic, and how each question fares."""
