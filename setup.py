"""Ships sounds/ and config/ inside the firmware package. The metadata is in pyproject.toml."""

from setuptools import find_packages, setup

DATA = {"firmware.sounds": "sounds", "firmware.config": "config"}

setup(
    packages=[*find_packages(include=["game*", "firmware*"]), *DATA],
    package_dir={"game": "game", "firmware": "firmware", **DATA},
    package_data={
        "game": ["py.typed"],
        "firmware": ["wireless_button/*.py"],  # MicroPython, which is copied and never imported
        "": ["*.css", "*.svg", "*.csv", "phrases/*", "static/**/*"],
        **{package: ["**/*"] for package in DATA},
    },
    exclude_package_data={"": ["*.pyc", "__pycache__/*"]},
)
