name: los-angeles
description: Sunlit major modes over a sprawl of boulevards

map: {width: 48, height: 28, rivers: 1, mountains: 3}

music:
  tempo: 72
  key: Db
  # Locrian has no stable home, and sounds ominous.
  qualities: [{name: Major, omit: Locrian}]
  rhythms: duplets
  horns:
    # The opening of the traditional "La Cucaracha".
    tune: {chance: 2%, notes: [G3, G3, G3, C4, E4, G3, G3, G3, C4, E4], steps: [0.25, 0.25, 0.25, 0.75, 0.5]}
