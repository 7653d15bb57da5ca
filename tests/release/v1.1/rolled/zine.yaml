title: The Peat Cutters
appendix: false
