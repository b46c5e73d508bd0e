"""Importing again: a three-way merge of the last import, the course as it is now, and the source as it is now."""
