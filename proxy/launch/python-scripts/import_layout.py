"""Works out the module name and the import path that a server's file was written for."""

import ast
import importlib.util
import os
import sys

PROJECT_MARKS = ("pyproject.toml", "setup.py", "requirements.txt", ".git")
SDKS = ("mcp", "fastmcp")


def note(detail, fix):
    """Says how this start differs from `python FILE`. The rule `needs-launcher` reads the line."""
    print(f"mcp-inspect [needs-launcher] {detail} Fix: {fix}", file=sys.stderr, flush=True)


def ancestors(folder):
    parent = os.path.dirname(folder)
    return [folder] if parent == folder else [folder, *ancestors(parent)]


def project_of(folder):
    above = ancestors(folder)
    for candidate in above:
        if any(os.path.exists(os.path.join(candidate, mark)) for mark in PROJECT_MARKS):
            return candidate
    return os.getcwd() if os.getcwd() in above else folder


def imports_in(nodes):
    """The dotted names that are imported, and the most dots that start a relative import."""
    names, dots = set(), 0
    for node in nodes:
        if isinstance(node, ast.Import):
            names.update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.level == 0:
            names.add(node.module)
        elif isinstance(node, ast.ImportFrom):
            dots = max(dots, node.level)
    return names, dots


def top_of(name):
    return name.partition(".")[0]


def holds(folder, name):
    path = os.path.join(folder, *name.split("."))
    if os.path.isdir(path):
        return any(entry.endswith(".py") for entry in os.listdir(path))
    return os.path.isfile(path + ".py")


def is_reserved(name):
    """A user's file or folder must not shadow the SDK or the standard library."""
    return name in SDKS or name in sys.modules or name in getattr(sys, "stdlib_module_names", ())


def is_installed(name):
    return name in sys.modules or importlib.util.find_spec(name) is not None


class ImportLayout:
    def __init__(self, path):
        self.path = path
        self.folder, self.stem = os.path.split(os.path.splitext(path)[0])
        self.project = project_of(self.folder)
        with open(path, "rb") as file:
            self.source = file.read()
        self.tree = compile(self.source, path, "exec", ast.PyCF_ONLY_AST)
        names, dots = imports_in(ast.walk(self.tree))
        self.missing = {name for name in names if not self.is_found_by_script(top_of(name))}
        self.root, packages = self.find_root(dots)
        self.is_in_package = bool(packages)
        self.name = ".".join([*packages, self.stem])

    def is_found_by_script(self, name):
        return name in SDKS or holds(self.folder, name) or is_installed(name)

    def find_root(self, dots):
        """The folder that holds the file's outermost package, and the packages below that."""
        folders = ancestors(self.folder)
        names = [os.path.basename(folder) for folder in folders[:-1]]
        depth = min(dots, len(names))
        for index, folder in enumerate(folders[1:]):
            if any(top_of(name) == names[index] and holds(folder, name) for name in self.missing):
                depth = max(depth, index + 1)
                break
        while depth < len(names) and os.path.isfile(os.path.join(folders[depth], "__init__.py")):
            depth += 1
        while depth and (is_reserved(names[depth - 1]) or "." in names[depth - 1]):
            depth -= 1
        return folders[depth], names[:depth][::-1]

    def apply(self):
        """Sets the import path."""
        inside = ancestors(self.folder)
        candidates = [self.root, *inside[: inside.index(self.project) + 1]]
        candidates.append(os.path.join(self.project, "src"))
        homes = {}
        for name in sorted(self.missing):
            home = next((folder for folder in candidates if holds(folder, name)), None)
            if home:
                homes[name] = home
        clash = next((name for name in SDKS if self.is_beside(name)), None)

        if self.is_in_package or not clash:
            sys.path.insert(0, self.root)
        # As for a script, the modules beside the file can be imported by their bare names.
        sys.path.extend({self.folder: None, **dict.fromkeys(homes.values())})
        self.explain(homes, clash)

    def is_beside(self, name):
        path = os.path.join(self.folder, name)
        return os.path.isfile(path + ".py") or os.path.isfile(os.path.join(path, "__init__.py"))

    def explain(self, homes, clash):
        """Only an import at the top level counts, since one in a `try` may have a fallback."""
        file = os.path.basename(self.path)
        names, dots = imports_in(self.tree.body)
        needed = [] if b"sys.path" in self.source else sorted(names & homes.keys())
        folders = [homes[name] for name in needed]
        if dots and self.is_in_package:
            has_bare_import = any(holds(self.folder, name) for name in names)
            folders = [self.root, *folders, *([self.folder] if has_bare_import else [])]
            note(
                f"{file} has a relative import, so mcp-inspect loaded it as the module {self.name}."
                " Run as a script, it fails.",
                f"In a host, run python -m {self.name} with {python_path(folders)}",
            )
        elif needed:
            note(
                f"{file} imports {needed[0]}, so mcp-inspect added {folders[0]} to the import path."
                " Run as a script, it fails.",
                f"In a host, set {python_path(folders)}",
            )
        elif clash:
            note(
                f'The name "{clash}" in {self.folder} is also the name of the SDK, so mcp-inspect'
                f" put the SDK first on the import path. Run as a script, {file} cannot import the SDK.",
                f'Give your own "{clash}" another name, such as "my_{clash}".',
            )

    def run_as_main(self):
        import runpy

        if self.is_in_package:
            runpy.run_module(self.name, run_name="__main__", alter_sys=True)
        else:
            runpy.run_path(self.path, run_name="__main__")

    def load(self):
        package = self.name.rpartition(".")[0]
        if package:
            __import__(package)
            name = package if self.stem == "__init__" else self.name
            if name in sys.modules:
                return sys.modules[name]
        else:
            name = "mcp_inspect_target" if self.stem in (*SDKS, *sys.modules) else self.stem
        spec = importlib.util.spec_from_file_location(name, self.path)
        module = sys.modules[name] = importlib.util.module_from_spec(spec)
        if package:
            setattr(sys.modules[package], self.stem, module)
            self.share_with_neighbours(module)
        spec.loader.exec_module(module)
        return module

    def share_with_neighbours(self, module):
        """A neighbour's `from server import mcp` must get this server, and not a second copy."""
        if self.stem.isidentifier() and self.stem not in sys.modules:
            spec = importlib.util.find_spec(self.stem)
            if spec and spec.origin == self.path:
                sys.modules[self.stem] = module


def python_path(folders):
    return "PYTHONPATH=" + os.pathsep.join(dict.fromkeys(folders))
