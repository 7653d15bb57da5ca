title: Underfoot
intro: Roll when somebody leaves the marked way to save time.
entries:
  - Ribbed sand, hard as a road. You gain half an hour.
  - Cockle beds. Everything within a hex hears you coming.
  - Blue clay, which keeps one boot from each of you.
  - Roof slates, in rows. Tread on the rafters.
  - A creek, knee deep, and running the wrong way for the hour.
  - Sand that shivers like a horse. Lie flat, and let go of something heavy.
