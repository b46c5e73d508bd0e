"""Sites that show a course's chat, and the students whom they vouch for."""
