# Modern horror and mystery: a quiet case file, with one red.
colours: {paper: "#ffffff", ink: "#15181d", stripe: "#f0f1f2", line: "#c3c7cc", quiet: "#575d66", accent: "#a11d2a", second: "#3d4a5c"}
light: {paper: "#f8f8f6", ink: "#15181d", stripe: "#ededea", line: "#c9cbcb", quiet: "#545a63", accent: "#a11d2a", second: "#3d4a5c"}
dark: {paper: "#121418", ink: "#e4e6e8", stripe: "#1c2026", line: "#39404a", quiet: "#a5acb5", accent: "#f58f8f", second: "#a9b9cf"}
fonts:
  headings:
    name: IBM Plex Mono (SIL Open Font License)
    package: fontpkg-ibm-plex-mono
    regular: IBMPlexMono-Regular.ttf
    italic: IBMPlexMono-Italic.ttf
    bold: IBMPlexMono-SemiBold.ttf
    bold_italic: IBMPlexMono-SemiBoldItalic.ttf
margins: {inner: 0.095, outer: 0.105, top: 0.115, bottom: 0.1}
