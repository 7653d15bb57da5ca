intro: Heard before they are seen.
entries: [Bittern, Rail, Harrier, Warbler, Bunting, Coot, Heron]
