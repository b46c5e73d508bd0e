"""Which resources to recommend: a policy walks from the student through a knowledge graph. See docs/resources.md."""
