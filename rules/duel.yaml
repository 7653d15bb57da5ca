title: A Duel on Capstan Street
intro: >-
  The late owner of the candlesticks has come downstairs with a boathook. He has been dead for sixty
  years, and has spent them practising.
params: {skill: 9, stamina: 18, foe_skill: 9, foe_stamina: 10}
state: {wounds: 0, foe_wounds: 0}
turn:
  - lead = (2d6 + skill) - (2d6 + foe_skill)
  - if: lead > 0
    then: foe_wounds += 2
  - if: lead < 0
    then: wounds += 2
  - if: foe_wounds >= foe_stamina
    then: end won
  - if: wounds >= stamina
    then: end lost
sweeps:
  - title: Your chance against the householder
    show: chance of won
    over: {skill: 7-12, stamina: [14, 18, 24]}
sheet:
  fields: [Name, Weapon, What you were caught holding]
  stats:
    - {label: Skill, start: skill}
    - {label: Stamina, start: stamina}
    - {label: His skill, start: foe_skill}
    - {label: His stamina, start: foe_stamina}
  tracks:
    - {label: Your wounds, of: wounds, cover: 99%, per_row: 6}
    - {label: His wounds, of: foe_wounds, cover: 99%, per_row: 5}
  reminder: >-
    Each round, roll 2d6 and add your **skill** of {{ params.skill }}; then roll 2d6 for the
    householder and add his {{ params.foe_skill }}. Whoever has the lower total ticks 2 **wounds**.
    On a tie nobody is hurt, and he remarks on the weather. When his wounds reach his **stamina** of
    {{ params.foe_stamina }}, you have **won**, and may keep what you can carry. When yours reach
    your stamina of {{ params.stamina }}, you have **lost**, and he makes up the spare bed.
