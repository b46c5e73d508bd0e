"""What the tutor knows of one student: a log of events, and the snapshot that replaying them gives."""
