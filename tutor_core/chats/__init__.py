"""What is stored for chat apps: accounts, messages that wait for an answer, and answers that wait to be sent."""
