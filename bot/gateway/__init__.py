"""Between every channel and Rasa: who is speaking, duplicates, order and deadlines."""
