"""What a chat app needs besides the lesson: joining, linking, several courses, commands and old buttons."""
