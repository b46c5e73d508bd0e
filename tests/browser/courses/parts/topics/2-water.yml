- id: water
  type: gaps
  prompt: At sea level, water [[1]] at [[2]] °C and turns into [[3]].
  gaps:
    - options:
        - {text: boils, correct: true}
        - {text: freezes, feedback: That happens far lower.}
    - 100
    - [steam, water vapour]
