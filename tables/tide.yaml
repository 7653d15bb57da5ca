title: What the tide does
intro: Roll in secret as the party leaves the last lamp. The Reeve’s almanac promises six hours of ebb, but the sea has not read it.
roll: 2d6
entries:
  - roll: 2
    text: "**It lies in wait.** After two hours it returns all at once, from the landward side."
  - roll: 3-4
    text: "**It sulks.** Four hours, and the streets stay knee-deep. Things brush past."
  - roll: 5
    text: "**It leaves a fog behind.** Five hours, with every bell sounding from the wrong direction."
  - roll: 6-8
    text: "**It keeps its word.** Six hours, then a hiss along the sand and a brisk walk home."
  - roll: 9
    text: "**It moves the furniture.** Six hours, but the channels shift, and the way out is not the way back."
  - roll: 10-11
    text: "**It is generous.** Eight hours, and twice the flotsam. It will expect something in return."
  - roll: 12
    text: "**It goes out of sight.** Twelve hours. Beyond the last parish stands one that is on no map, with its chimneys smoking."
