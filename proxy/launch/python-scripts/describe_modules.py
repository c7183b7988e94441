"""Prints, as JSON, what this interpreter knows about each named module, without importing it.

Usage: describe_modules.py [MODULE ...]. It runs on Python 3.8 too, to say that 3.8 is too old.
"""

import importlib.util
import json
import os
import pkgutil
import platform
import sys
import sysconfig
from importlib import metadata

STANDARD_LIBRARY = sysconfig.get_path("stdlib")


def distribution_of(top):
    owners = getattr(metadata, "packages_distributions", dict)
    for names in (lambda: [top], lambda: owners().get(top, [])):
        for name in names():
            try:
                return {"name": name, "version": metadata.version(name)}
            except metadata.PackageNotFoundError:
                pass
    return None


def children_of(folders):
    return [module.name for module in pkgutil.iter_modules(folders)]


def describe(name):
    """`found` is the longest prefix of the dotted name that exists."""
    top, *rest = name.split(".")
    is_standard = top in getattr(sys, "stdlib_module_names", sys.builtin_module_names)
    spec = importlib.util.find_spec(top)
    if spec is None:
        return {"isStandard": is_standard, "children": []}
    found, folders = top, list(spec.submodule_search_locations or [])
    path = folders[0] if folders else spec.origin
    for part in rest:
        if part not in children_of(folders):
            break
        found, folders = f"{found}.{part}", [os.path.join(folder, part) for folder in folders]
    return {
        "found": found,
        "path": path,
        "isStandard": is_standard or os.path.dirname(path or "") == STANDARD_LIBRARY,
        "isNamespace": spec.origin in (None, "namespace"),
        "distribution": None if is_standard else distribution_of(top),
        "children": children_of(folders),
    }


is_virtual = sys.prefix != sys.base_prefix
is_marked = os.path.exists(os.path.join(STANDARD_LIBRARY, "EXTERNALLY-MANAGED"))
facts = {
    "executable": sys.executable,
    "version": platform.python_version(),
    "hasPip": importlib.util.find_spec("pip") is not None,
    "refusesPip": is_marked and not is_virtual,
    "modules": {name: describe(name) for name in sys.argv[1:]},
}
print("\n" + json.dumps(facts))
