"""Finding what a student's words refer to: a topic, or a passage of the course."""
