# A lead comes before the explanation, to draw the idea out.
- id: which-did-better
  role: lead
  type: choice
  prompt: One quiz went 18 out of 20, and another 40 out of 50. Which went better?
  options:
    - text: 18 out of 20
      correct: true
    - text: 40 out of 50
      feedback: That has more right answers, but more questions too. Imagine both out of 100.
    - text: They went equally well
      feedback: Imagine both out of 100.
  solution: Out of 100 they would be 90 and 80. Putting things out of 100 makes them easy to compare.

# With variables, a question has new numbers each time.
- id: percent-of
  type: number
  variables:
    percent: 10 * integer(2, 9)
    amount: 20 * integer(2, 30)
  where:
    - amount != 100
  prompt: What is <<percent>>% of <<amount>>?
  answer: <<percent * amount / 100>>
  mistakes:
    - answer: <<percent * amount>>
      feedback: That is more than the whole amount. A percentage is a number of hundredths.
  hints:
    - Find 10% first, then scale up.
    - type: number
      prompt: What is 10% of <<amount>>?
      answer: <<amount / 10>>
  solution: $<<percent / 100>> \times <<amount>> = <<percent * amount / 100>>$.

- id: more-than-all
  type: true_false
  prompt: 150% of a positive amount is more than the amount itself.
  answer: true
  solution: 100% is the whole amount, so 150% is one and a half times it.
