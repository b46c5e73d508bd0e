- id: sums-number
  type: number
  variables:
    a: integer(11, 60)
    b: integer(11, 60)
  prompt: What is $<<a>> + <<b>>$?
  answer: <<a + b>>
  hints:
    - Add the tens, then the units.
  solution: $<<a>> + <<b>> = <<a + b>>$.
