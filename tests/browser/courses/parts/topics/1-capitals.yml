- id: capitals
  type: matching
  prompt: Match each country with its capital.
  pairs:
    Canada: Ottawa
    Italy: Rome
    New Zealand: Wellington
  distractors: [Toronto]
  hints: [A capital need not be the largest city.]
