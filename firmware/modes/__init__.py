from typing import Any

GAMES: dict[str, Any] = {}
