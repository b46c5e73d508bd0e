"""Students' accounts in chat apps, and the outbox."""
