- id: sale-price
  type: number
  cases:
    - {item: lamp}
    - {item: chair}
  variables:
    price: 10 * integer(3, 20)
    off: pick([10, 20, 25, 30, 40])
  prompt: A \$<<price>> <<item>> has <<off>>% off. How many dollars do you pay?
  answer: <<price * (100 - off) / 100>>
  mistakes:
    - answer: <<price * off / 100>>
      feedback: That is what you save. What is left to pay?
  hints:
    - What percentage of the price is left to pay?
  solution: You pay <<100 - off>>% of <<price>>, which is <<price * (100 - off) / 100>>.
