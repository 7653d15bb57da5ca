kind: sheet
title: Thatcher
layout:
  - {field: Name}
  - {track: Cuts, boxes: 4}
