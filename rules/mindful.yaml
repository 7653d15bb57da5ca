title: The Vampire in the Vestry
intro: >-
  You have been hired to copy out the parish register, and the last curate, who drinks, is reading
  over your shoulder. Finish the work before he finishes you, and try to keep your head.
params:
  day: 7      # turns between one nightfall and the next
  goal: 50    # the work to be done
  safe: 0     # the player stops to recover while body is below this
state:
  body: 10
  mind: 10
  work: 0
  moves: 0 if d20 >= d20 else 1    # the player's turns before the vampire's next
turn:
  - if: turn > 1 and (turn - 1) % day == 0
    then:
      - body = (body + 1) // 2
      - mind = (mind + 1) // 2 if mind > 0 else mind
  - if: moves == 0
    then:
      - deed = d20/5    # 1 for a roll of 1-5, 2 for 6-10, and so on
      - moves = 2 if deed == 1 else 0 if deed == 4 else 1
      - if: deed == 2
        then: mind -= d4
      - if: deed == 3
        then:
          - body -= d4
          - if: body <= 0
            then: end lost
    else:
      - moves -= 1
      - if: body < safe and mind > 20
        then:
          - body += mind - 20
          - mind = 20
        else:
          if: body < safe or mind < 0
          then: mind += d16
          else:
            - work = min(work + d16, goal)
            - if: work >= goal
              then: end won
sheet:
  fields: [Copyist]
  stats:
    - {label: Body, start: 10}
    - {label: Mind, start: 10}
  tracks:
    - {label: Work, of: work, per_row: 10}
    - {label: Turns, of: turn, cover: 95%, per_row: 7}
  reminder: >-
    Each side rolls d20; the higher starts, the vampire winning ties. Then alternate turns. After
    every {{ params.day }} turns, halve **body**, and **mind** if positive, rounding up.


    **His turn**, d20: 1–5, you take two turns; 6–10, lose d4 mind; 11–15, lose d4 body; 16–20, he
    goes again.


    **Your turn**, choose one: add d16 **work**, unless mind is below 0; add d16 mind; or move all
    mind above 20 to body. For d16, roll d20, rerolling 17–20.


    At {{ params.goal }} work you have **won**. At 0 body or less you have **lost**. With no dice,
    flip a coin on [these tables](vestry-who-starts-in-the-vestry).
