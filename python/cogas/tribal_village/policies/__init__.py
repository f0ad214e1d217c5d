"""The built-in players of Tribal Village."""
