"""Making one course of notes and question banks."""
