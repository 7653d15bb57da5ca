title: Damp Powder
intro: >-
  Nobody on the flats counts shots, because the damp gets more of the powder than the gun does. A
  flask has a rating instead, and you find out that it is empty at the same moment as the seal.
params: {rating: 3}
state: {powder: rating}
turn:
  - if: d6 > powder
    then: powder -= 1
  - if: powder <= 0
    then: end empty
sweeps:
  - title: Shots in a flask
    show: mean turns
    over: {rating: 1-5}
sheet:
  fields: [Gun, Who had it before you]
  stats:
    - {label: Rating, start: rating}
  clocks:
    - {label: Powder spoiled, of: powder}
  journal: {label: What you shot at, cover: 95%}
  reminder: >-
    A full flask has a **rating** of {{ params.rating }}. Each time you fire, write down what you
    shot at, then roll a d6. If it is above the present rating, the rating drops by 1: shade a
    segment of the clock. When the rating reaches 0, the flask is **empty**, and what you are
    holding is a club.
