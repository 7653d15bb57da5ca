"""Gathers the licence of everything in the installer: `licences.py REPOSITORY WORK`."""

import json
import re
import shutil
import sys
from importlib.metadata import Distribution, distributions
from pathlib import Path

# conda-forge's Python brings these, and the installer leaves them out.
LEFT_OUT = {"ca-certificates", "packaging", "pip", "setuptools", "tk", "tzdata", "vc", "wheel"}
# Debian's packages whose code is copied or linked into Pango's DLLs, or into the installer itself.
FROM_DEBIAN = ("libz-mingw-w64", "mingw-w64-common", "gcc-mingw-w64-base", "nsis-common")
LICENCE = re.compile(r"licen[cs]e|copying|notice|\bofl\b", re.IGNORECASE)
README = """\
rollpress is under the MIT licence, which is in rollpress.txt. The rest of this folder has the
licence of each library that comes with it:

  libraries/   the Python libraries and the fonts
  python/      Python and what it needs, as built by conda-forge
  pango/       Pango and what it needs, with the common licences that their files refer to

GLib, FriBidi and Pango are under the GNU Lesser General Public License. They are separate DLLs, in
python\\Library\\bin, which you may replace. Their source is the Debian source package of the name
and version that each file in pango/ bears. The script that compiled them is pango/build-script.txt.
"""


def copy_library(library: Distribution, folder: Path) -> None:
    """A library that ships no licence file is known by its metadata, which names the licence."""
    files = [file for file in library.files or () if LICENCE.search(str(file))]
    texts = [
        file for file in files if file.suffix not in (".py", ".pyi") and file.locate().exists()
    ]
    folder.mkdir(parents=True)
    for file in texts:
        shutil.copyfile(file.locate(), folder / "-".join(file.parts[1:]))
    if not texts:
        (folder / "METADATA.txt").write_text(library.read_text("METADATA") or "", "utf-8")
        print(f"{library.name} ships no licence file; its metadata stands in")


def main(repository: Path, work: Path) -> None:
    out = work / "stage/licences"
    (out / "README.txt").write_text(README, newline="\r\n")
    shutil.copyfile(repository / "LICENSE", out / "rollpress.txt")
    for library in distributions(path=[str(work / "stage/python/Lib/site-packages")]):
        copy_library(library, out / f"libraries/{library.name}-{library.version}")
    for path in (work / "python/conda-meta").glob("*.json"):
        package = json.loads(path.read_text("utf-8"))
        if package["name"] not in LEFT_OUT:
            texts = Path(package["extracted_package_dir"], "info/licenses")
            folder = out / f"python/{package['name']}-{package['version']}"
            folder.mkdir(parents=True)
            (folder / "ABOUT.txt").write_text(f"Licence: {package['license']}\n")
            if texts.is_dir():
                shutil.copytree(texts, folder, dirs_exist_ok=True)
    shutil.copytree(work / "pango/licences", out / "pango")
    shutil.copytree("/usr/share/common-licenses", out / "pango/common-licenses")
    shutil.copyfile(Path(__file__).with_name("pango"), out / "pango/build-script.txt")
    for name in FROM_DEBIAN:
        shutil.copyfile(f"/usr/share/doc/{name}/copyright", out / f"pango/{name}.txt")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
