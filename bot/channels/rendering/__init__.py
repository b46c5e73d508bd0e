"""A turn's replies as styled text, pictures and buttons, cut to an app's limits. No app's library is needed here."""
