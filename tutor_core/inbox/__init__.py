"""What needs the instructor, and how their answers get back to students."""
