"""Small pretrained models that run on this machine. Rasa's Python 3.10 loads this package too."""
