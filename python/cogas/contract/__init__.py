"""The parts of the contract between a game and the commands. `cogas.game` offers them all."""
