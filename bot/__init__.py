"""The gateway, its channels, the command line and the Rasa launcher."""
