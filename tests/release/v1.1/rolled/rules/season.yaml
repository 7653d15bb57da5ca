title: A season on the moss
decks: {days: {table: days}}
state: {floods: 0}
turn:
  - day = draw(days)
  - if: day is flood
    then: floods += 1
  - if: floods == 2
    then: end flooded
  - if: turn == 3
    then: end dry
expect:
  chance of dry: 40% to 60%
sheet:
  layout:
    - {track: Floods, of: floods}
