"""Kills a server, Rasa and the database under a class at work, and checks that no turn suffered."""
