based_on: parchment
colours: {paper: "#f4f1de", ink: "#1c240f", stripe: "#e4e6c3", accent: "#2f5b1f", second: "#7a4a12", line: "#b5b890", quiet: "#4a5238"}
light: {paper: "#fbfaf0", ink: "#1c240f", accent: "#2f5b1f"}
dark: {paper: "#11160a", ink: "#eef0d8", accent: "#a9d18e"}
margins: {inner: 0.1, outer: 0.12, top: 0.13, bottom: 0.11}
type_scale: 1.05
pages:
  a4: {inner: 20, outer: 22, top: 24, bottom: 22, type_size: 10}
