"""Fetches Debian's source packages from this system's own mirrors, leaving its apt as it is."""

import getpass
import shutil
import subprocess
from pathlib import Path


def read_output(*command: str | Path, folder: Path | None = None) -> str:
    return subprocess.run(command, cwd=folder, check=True, stdout=subprocess.PIPE, text=True).stdout


class Archive:
    """An apt of its own in a folder, with a deb-src entry for each of the system's entries for Debian."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.config = folder / "apt.conf"
        self.is_updated = False

    def update(self) -> None:
        entries = read_output("apt-get", "indextargets", "--format", "deb-src $(REPO_URI) $(RELEASE) main",
                              "Origin: Debian", "Component: main")
        if not entries:
            raise SystemExit("apt knows no Debian mirror: run apt-get update, on Debian 12")
        (self.folder / "lists").mkdir(parents=True, exist_ok=True)
        (self.folder / "sources.list").write_text("\n".join(sorted(set(entries.splitlines()))) + "\n")
        self.config.write_text(f'''Dir::Etc {{ SourceList "{self.folder}/sources.list"; SourceParts "-"; }};
Dir::State {{ Lists "{self.folder}/lists"; Status "/dev/null"; }};
Dir::Cache "{self.folder}";
Debug::NoLocking "true";
APT::Sandbox::User "{getpass.getuser()}";
''')
        read_output("apt-get", "-qq", "-c", self.config, "update", "--error-on=any")
        self.is_updated = True

    def unpack(self, name: str, target: Path) -> str:
        """Unpacks a package afresh, with Debian's patches, and returns its version. The download is kept."""
        downloads = self.folder / "sources" / name
        if not downloads.exists():
            if not self.is_updated:
                self.update()
            partial = downloads.with_name(name + ".partial")
            partial.mkdir(parents=True, exist_ok=True)
            read_output("apt-get", "-qq", "-c", self.config, "source", "--download-only", "--only-source", name,
                        folder=partial)
            partial.rename(downloads)
        shutil.rmtree(target, ignore_errors=True)
        target.parent.mkdir(parents=True, exist_ok=True)
        # apt has checked the files against the archive's signed list.
        read_output("dpkg-source", "--no-check", "--no-copy", "--extract", next(downloads.glob("*.dsc")), target)
        return read_output("dpkg-parsechangelog", "--show-field", "Version", folder=target).strip()
