- id: wide-multiple
  type: multiple
  prompt: Which of these are even?
  shuffle: false
  options:
    - text: $2$
      correct: true
    - text: $3$
    - text: $\frac{2 + 2 + 2 + 2 + 2 + 2 + 2 + 2 + 2 + 2 + 2 + 2 + 2 + 2 + 2 + 2 + 2 + 2}{1}$
      correct: true
  hints:
    - An even number is twice a whole number.
  solution: $2$ and $36$ are even.
