name: los-angeles
description: Sunlit major modes over a sprawl of boulevards

music:
  # Locrian has no stable home, and sounds ominous.
  qualities: {name: Major, omit: Locrian}
  rhythms: duplets
