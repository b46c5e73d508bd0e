"""How many students one server can take, and what it does past that."""
