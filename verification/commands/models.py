from argparse import Namespace

from verification.methods import catalog


def run(options: Namespace) -> None:
    for kind in catalog.KINDS.values():
        print(f"{kind.key}{' (default)' if kind.key == catalog.DEFAULT else ''}: {kind.summary}")
        print(f"  presets: {', '.join(['default', *kind.presets])}")
        for name, space in kind.searches.items():
            print(f"  space {name}: {' '.join(f'{key}={values}' for key, values in space.items())}")
        for name, field in kind.settings.model_json_schema()["properties"].items():
            allowed = f"{field['minimum']} to {field['maximum']}" if "minimum" in field else "any text"
            allowed = ", ".join(field.get("enum", [allowed]))
            print(f"  {name + '=' + str(field['default']):24} {field['description']} ({allowed})")
        print()
