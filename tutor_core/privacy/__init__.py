"""Exporting, erasing, purging and backing up what is stored about students."""
