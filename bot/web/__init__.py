"""The web channel: the public HTTP API and the chat page."""
