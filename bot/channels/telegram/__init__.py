"""The tutor in Telegram, through aiogram."""
