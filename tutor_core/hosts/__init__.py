"""Other sites that show a course's chat, or vouch for its students."""
