"""What a league gives a seat: the names of its environment variables, and its share of a machine."""

from cogas.seats.stopwatch import LEAGUE_CORES

SOCKET_URLS = ("COWORLD_PLAYER_WS_URL", "COGAMES_ENGINE_WS_URL")  # The second is an older name for the first.
ARTIFACT_URL = "COWORLD_PLAYER_ARTIFACT_UPLOAD_URL"

CORES = LEAGUE_CORES
MEMORY_MB = 256
EXIT_SECONDS = 30.0  # From the end of the game.

# Our own server adds these to its answer to the handshake, so that a game on it goes as a local one does.
SEED_HEADER = "Cogas-Seat-Seed"
PATIENCE_HEADER = "Cogas-Patience"  # The seconds that it waits past the hosted deadline.
