from argparse import Namespace

from verification.methods import catalog


def run(options: Namespace) -> None:
    for kind in catalog.KINDS.values():
        print(f"{kind.key}{' (default)' if kind.key == catalog.DEFAULT else ''}: {kind.summary}")
        print(f"  presets: {', '.join(['default', *kind.presets])}")
        for name, field in kind.settings.model_json_schema()["properties"].items():
            allowed = ", ".join(field["enum"]) if "enum" in field else f"{field['minimum']} to {field['maximum']}"
            print(f"  {name + '=' + str(field['default']):24} {field['description']} ({allowed})")
        print()
