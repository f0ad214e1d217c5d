"""From a policy's name to a seat that answers."""
