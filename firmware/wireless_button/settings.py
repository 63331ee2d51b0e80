"""button.json, which `dodobox button` writes."""

import json

VERSION = 1


class Settings:
    def __init__(self, path: str) -> None:
        with open(path) as file:
            values = json.load(file)
        if values["version"] != VERSION:
            raise ValueError("unknown version")
        self.network: str = values["network"]
        self.password: str = values["password"]
        self.country: str = values["country"]
        self.host: str = values["host"]  # empty for the gateway
        self.port: int = values["port"]
        self.id = bytes.fromhex(values["id"])
        self.key = bytes.fromhex(values["key"])
        if (len(self.id), len(self.key)) != (8, 32):
            raise ValueError("id or key of the wrong length")
