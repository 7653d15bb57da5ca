title: The Bell Under the Sands
subtitle: A gamebook for one reader and two dice
theme: parchment
accent: "#17404f"
cover_drawing: bell.svg
page_size: A6
contents: false
back_text: |
  The sea has gone out further than it should, the drowned church is ringing, and your brother's
  bed is empty. You have until the tide turns.
