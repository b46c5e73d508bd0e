"""The tutor inside another team's Rasa assistant: the files that they get, and the routes that those call."""
