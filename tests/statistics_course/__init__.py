"""Every key of the bundled course, against an independent calculation."""
