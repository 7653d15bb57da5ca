title: Over the Water
subtitle: One balloon, one deck of cards, and no way back
format: pocketmod
cover: true
accent: "#1d5f8a"
cover_image: cover.svg
back_text: |
  A journalling game for one, of about twenty cards. Fly high and freeze, or fly low and never arrive.
chapters:
  - contents: [rules, sky, ending, flight]
