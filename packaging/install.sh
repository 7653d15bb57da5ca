#!/bin/sh
# Installs rollpress on macOS or Linux, for you alone and with no password. Run it again to update.
#
#   sh packaging/install.sh                  install, and leave something to double-click
#   sh packaging/install.sh --remove         take it away again; your books are left alone
#   sh packaging/install.sh --pango FOLDER   only put Python and Pango in FOLDER, as build.py does
set -eu
here=$(cd "$(dirname "$0")" && pwd)
data=${XDG_DATA_HOME:-$HOME/.local/share}
program=$data/rollpress/program
command=$HOME/.local/bin/rollpress
entry=$data/applications/rollpress.desktop
app=$HOME/Applications/rollpress.app
mark="Written by rollpress's install.sh"
releases=${MICROMAMBA_RELEASES:-https://github.com/mamba-org/micromamba-releases/releases/latest/download}

fail() {
    echo "$1" >&2
    exit 1
}

# Puts Python and Pango from conda-forge in a folder. With no conda tool, it borrows micromamba.
get_pango() {
    [ -e "$1/complete" ] && return
    [ ! -e "$1" ] || [ -d "$1/conda-meta" ] || fail "$1 is in the way. Move it, and try again."
    if ! tool=$(command -v micromamba || command -v mamba || command -v conda); then
        case $(uname -sm) in
        "Linux x86_64") platform=linux-64 ;;
        "Linux aarch64") platform=linux-aarch64 ;;
        "Darwin x86_64") platform=osx-64 ;;
        "Darwin arm64") platform=osx-arm64 ;;
        *) fail "conda-forge has no Pango for $(uname -sm). See docs/install.md." ;;
        esac
        borrowed=$(mktemp -d)
        trap 'rm -rf "$borrowed"' EXIT
        tool=$borrowed/micromamba address=$releases/micromamba-$platform
        curl -fsSL --connect-timeout 20 -o "$tool" "$address" || wget -q -t 1 -T 20 -O "$tool" "$address" ||
            fail "Could not download micromamba from $address. Check your connection."
        chmod +x "$tool"
        export MAMBA_ROOT_PREFIX="$borrowed/packages"
    fi
    echo "Fetching Python and Pango from conda-forge. This takes a few minutes, once."
    rm -rf "$1"
    "$tool" create -q -y -p "$1" --override-channels -c conda-forge python=3.12 pip pango ||
        fail "Could not fetch Python and Pango; the reason is above."
    touch "$1/complete"
}

is_ours() { [ ! -L "$1" ] && grep -qsF "$mark" "$1"; }

# Writes its input to a file that can be run, unless the user's own file has that name.
write() {
    if { [ -e "$1" ] || [ -L "$1" ]; } && ! is_ours "$1"; then
        echo "$1 is not this script's, and is left as it is." >&2
        return
    fi
    mkdir -p "$(dirname "$1")"
    cat >"$1"
    chmod +x "$1"
}

# A script that runs rollpress with the words given here, and then its own.
launcher() {
    quoted=$(printf %s "$program/bin/python" | sed "s/'/'\\\\''/g")
    printf '#!/bin/sh\n# %s\nexec '"'%s'"' -I -m rollpress %s "$@"\n' "$mark" "$quoted" "$*"
}

for_linux() {
    launcher studio | write "$program/studio"
    write "$entry" <<END
[Desktop Entry]
# $mark
Type=Application
Name=rollpress
Comment=Make a book and a site from your game's text and tables
Exec="$(printf %s "$program/studio" | sed 's/["`$\\]/\\\\&/g; s/%/%%/g')"
Icon=$program/icon.png
Categories=Office;Publishing;
END
    if [ -d "$desktop" ] && [ "$desktop" != "$HOME" ] && is_ours "$entry"; then
        write "$desktop/rollpress.desktop" <"$entry"
    fi
    echo "rollpress is in your menu of applications."
}

for_macos() {
    launcher studio | write "$app/Contents/MacOS/rollpress"
    write "$app/Contents/Info.plist" <<END
<?xml version="1.0" encoding="UTF-8"?>
<!-- $mark -->
<plist version="1.0"><dict>
<key>CFBundleName</key><string>rollpress</string>
<key>CFBundleIdentifier</key><string>local.rollpress.studio</string>
<key>CFBundleExecutable</key><string>rollpress</string>
<key>CFBundleIconFile</key><string>icon</string>
<key>CFBundlePackageType</key><string>APPL</string>
<key>LSUIElement</key><true/>
</dict></plist>
END
    mkdir -p "$app/Contents/Resources"
    "$program/bin/python" -c 'import sys, PIL.Image; PIL.Image.open(sys.argv[1]).save(sys.argv[2])' \
        "$here/icon.png" "$app/Contents/Resources/icon.icns"
    echo "Double-click rollpress in $HOME/Applications."
}

desktop=$(xdg-user-dir DESKTOP 2>/dev/null || echo "$HOME/Desktop")
case ${1:-} in
"")
    get_pango "$program"
    echo "Installing rollpress."
    # The newest release of a library may have no wheel for an older macOS.
    "$program/bin/python" -I -m pip install -q --disable-pip-version-check --prefer-binary "$here/.."
    cp "$here/icon.png" "$program"
    launcher | write "$command"
    if [ "$(uname -s)" = Darwin ]; then for_macos; else for_linux; fi
    echo "In a terminal, it is $command"
    ;;
--pango) get_pango "$2" ;;
--remove)
    for file in "$command" "$entry" "$desktop/rollpress.desktop"; do
        if is_ours "$file"; then rm "$file"; fi
    done
    if is_ours "$app/Contents/Info.plist"; then rm -r "$app"; fi
    if [ -d "$program/conda-meta" ]; then rm -rf "$program"; fi
    echo "rollpress is removed."
    ;;
*) fail "Give no argument to install, or --remove." ;;
esac
