entries:
  - {text: The bank slumps., tags: [flood]}
  - {text: The drain backs up., tags: [flood]}
  - A curlew calls.
  - The stack dries well.
