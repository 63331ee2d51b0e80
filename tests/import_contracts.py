"""A contract for import-linter. It names no game, so it holds for a new one too."""

from importlinter import Contract, ContractCheck, output

MODES = "firmware.modes"
REGISTRY = f"{MODES}.registry"
KITS = f"{MODES}.kits"
FRAMEWORK = f"{MODES}.framework"


class GamesStandAlone(Contract):
    def check(self, graph, verbose):
        faults = []
        for game in graph.find_children(MODES) - {REGISTRY, FRAMEWORK, KITS}:
            inside = {game} | graph.find_descendants(game)
            for module in inside:
                outsiders = graph.find_modules_that_directly_import(module) - inside - {REGISTRY}
                faults += [f"{outsider} -> {module}" for outsider in outsiders]
        # The registry loads the games by name, so the graph would not show this circle.
        beneath = graph.find_modules_that_directly_import(REGISTRY) & graph.find_descendants(MODES)
        faults += [f"{module} -> {REGISTRY}" for module in beneath - {KITS}]
        return ContractCheck(kept=not faults, metadata={"faults": sorted(faults)})

    def render_broken_contract(self, check):
        for fault in check.metadata["faults"]:
            output.print_error(fault)
