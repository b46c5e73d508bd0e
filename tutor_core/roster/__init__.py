"""Who is in a course, and how they get in."""
