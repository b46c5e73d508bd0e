"""Code that Rasa loads. It runs in Rasa's own Python 3.10 environment and imports nothing else of Tutorloop."""

# Instructors' labels, in the project's folder. They are JSON, as Rasa's own format would read markup in a message.
LABELS_FILE = "labels.json"
