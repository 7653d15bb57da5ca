title: Signs of the Visitors
intro: Islanders regard them as incomers, but allow that they keep themselves to themselves.
entries:
  - A hull like a mussel, ninety feet long, which opens a little at dusk.
  - A ring of sand turned to glass, with 2d4 boots set neatly round it, all left.
  - A rock pool showing the wrong stars. Something in it is taking notes.
  - A very good copy of a cottage, solid all the way through.
  - A mast that hums. Gulls which perch on it leave in formation.
  - Three tall figures with a shrimping net, who will trade a small moon for [[flotsam]].
