"""Speed and memory of whole turns, each beside its baseline from the same run."""
