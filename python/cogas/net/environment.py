"""What a league gives a seat: the names of its environment variables, and its share of a machine."""

SOCKET_URLS = ("COWORLD_PLAYER_WS_URL", "COGAMES_ENGINE_WS_URL")  # The second is an older name for the first.
ARTIFACT_URL = "COWORLD_PLAYER_ARTIFACT_UPLOAD_URL"

CORES = 0.25
MEMORY_MB = 256
