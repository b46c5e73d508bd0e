"""Reading conversations back: finding messages, and why the tutor replied as it did."""
