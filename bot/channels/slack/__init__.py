"""The tutor in Slack, through slack-bolt."""
