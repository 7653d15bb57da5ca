title: What the ferry takes
intro: Jabez Ott has no use for money. Roll for each passenger, and collect in midstream.
entries:
  - Your middle name, for good
  - The tune you hum when working
  - An hour of your next birthday
  - The warmth of one hand
  - A grudge you were enjoying
  - Your word to come when he whistles
