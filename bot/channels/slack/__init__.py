"""The tutor in Slack. Only `app.py` imports slack-bolt."""
