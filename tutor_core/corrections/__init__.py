"""What an instructor puts right: a mark, a question's key, a question, or the reading of a message."""
