"""What a play of an adventure meets, and how its heroes fare."""
