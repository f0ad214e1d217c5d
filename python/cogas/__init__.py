"""Local games, strong players, a reliable client and an evaluation lab for the Coworld game leagues."""
