"""The built-in Polis policies."""
