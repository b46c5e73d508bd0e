- id: binomial-lead
  role: lead
  type: choice
  prompt: You toss a fair coin 4 times. Which is more likely, exactly 2 heads or 4 heads?
  shuffle: false
  options:
    - text: Exactly 2 heads
      correct: true
    - text: 4 heads
      feedback: Four heads needs every toss to go one way. Is 2 heads as demanding?
    - text: They are equally likely
      feedback: HHTT is just as likely as HHHH. But is HHTT the only way to get 2 heads?
  hints:
    - Write down a few runs of four tosses that have exactly 2 heads. Then try it for 4 heads.
  solution: >-
    Every run of four tosses is equally likely. Only HHHH has 4 heads, while six runs have 2 heads (HHTT, HTHT, HTTH,
    THHT, THTH, TTHH). So exactly 2 heads is six times as likely: the number of orders matters.

- id: binomial-lead-orders
  role: lead
  depth: sub
  type: number
  prompt: >-
    A player takes 4 throws and hits exactly once. It might have gone hit, miss, miss, miss. Counting that one, in how
    many different orders could it have happened?
  answer: 4
  mistakes:
    - answer: 3
      feedback: Remember to count the order in the question as well.
    - answer: 16
      feedback: That counts every possible run of four throws. Keep only those with exactly one hit.
  hints:
    - Which throws could have been the hit?
  solution: The hit was the first, second, third or fourth throw, so there are 4 orders.

- id: binomial-lead-run
  role: lead
  depth: auxiliary
  type: number
  prompt: >-
    100 people each toss a coin. Those who get heads toss again. About how many people would you expect to get heads
    both times?
  answer: 25
  mistakes:
    - answer: 50
      feedback: That many get heads the first time. They still have to get heads again.
  hints:
    - How many get through the first toss? What share of those get through the second?
  solution: About 50 get heads once, and half of those get it again, which is 25. Half of a half is $0.5 \times 0.5 = 0.25$.

- id: binomial-exact
  type: number
  cases:
    - {setting: "Each seed in a packet sprouts", trials: seeds, outcome: sprout, chances: [0.6, 0.7, 0.75, 0.8]}
    - {setting: "Each of an archer's arrows hits the gold", trials: arrows, outcome: hit the gold, chances: [0.2, 0.3, 0.4, 0.6]}
    - {setting: "Each customer at a café orders tea", trials: customers, outcome: order tea, chances: [0.2, 0.25, 0.3, 0.4]}
    - {setting: "Each parcel from a shop arrives the next day", trials: parcels, outcome: arrive the next day, chances: [0.6, 0.7, 0.8]}
  variables:
    n: integer(4, 7)
    k: integer(2, n - 1)
    p: pick(chances)
    one: p**k * (1 - p)**(n - k)
    key: comb(n, k) * one
    swapped: comb(n, k) * (1 - p)**k * p**(n - k)
  where:
    - key > 0.05
    - min([abs(key - wrong) for wrong in [swapped, p**k, k / n]]) > 0.01
    - abs(one - swapped) > 0.004
  prompt: >-
    <<setting>> with probability <<p>>, independently of the others. What is the probability that exactly <<k>> of
    <<n>> <<trials>> <<outcome>>? Give 3 decimal places.
  answer: <<key>>
  tolerance: 0.003
  mistakes:
    - answer: <<one>>
      feedback: That is the chance of one particular order. In how many orders can the <<k>> successes come?
    - answer: <<swapped>>
      feedback: The powers are swapped. The chance of success, <<p>>, is used once for each success.
    - answer: <<p**k>>
      feedback: That covers only the successes. The rest must be failures, and there are several possible orders.
    - answer: <<k / n>>
      feedback: That is the share of the <<trials>> that succeed, not the chance of getting that many.
  hints:
    - Multiply the number of possible orders by the chance of any one order.
    - type: number
      prompt: In how many orders can <<k>> successes come in <<n>> trials?
      answer: <<comb(n, k)>>
    - One order has probability $<<p>>^{<<k>>} \times <<1 - p>>^{<<n - k>>}$.
  solution: >-
    There are $\binom{<<n>>}{<<k>>} = <<comb(n, k)>>$ orders. Each has probability
    $<<p>>^{<<k>>} \times <<1 - p>>^{<<n - k>>} \approx <<fixed(one, 5)>>$. Multiplying the two gives about
    **<<fixed(key, 3)>>**.

- id: binomial-at-least-one
  type: number
  also_tests: [conditional-probability]
  cases:
    - {setting: "Each scratch card wins a prize", trials: cards, outcome: wins}
    - {setting: "Each egg in a delivery is cracked", trials: eggs, outcome: is cracked}
    - {setting: "Each flight you take is delayed", trials: flights, outcome: is delayed}
    - {setting: "Each sales call ends in an order", trials: calls, outcome: ends in an order}
  variables:
    n: integer(4, 12)
    p: pick([0.05, 0.08, 0.1, 0.12, 0.15, 0.2])
    none: (1 - p)**n
    single: n * p * (1 - p)**(n - 1)
  where:
    - abs(1 - 2 * none) > 0.02
    - abs(none - single) > 0.005
  prompt: >-
    <<setting>> with probability <<p>>, independently of the others. What is the probability that at least one of
    <<n>> <<trials>> <<outcome>>? Give 3 decimal places.
  answer: <<1 - none>>
  tolerance: 0.002
  mistakes:
    - answer: <<none>>
      feedback: That is the chance that it never happens. You want the opposite.
    - answer: <<n * p>>
      feedback: That is the expected count, $np$, not a probability. With enough trials it would pass 1.
    - answer: <<single>>
      feedback: That is the chance of exactly one. "At least one" also includes two, three and more.
  hints:
    - What is the only way in which "at least one" can fail to happen?
    - type: number
      prompt: What is the probability that it happens in none of the <<n>> trials? Give 3 decimal places.
      answer: <<none>>
      tolerance: 0.002
  solution: >-
    The chance of none is $<<1 - p>>^{<<n>>} \approx <<fixed(none, 4)>>$. Anything else is "at least one", so take that
    from 1, which leaves about **<<fixed(1 - none, 3)>>**.

- id: binomial-conditions
  type: choice
  cases:
    - story: You roll a die 20 times. $X$ is the number of sixes.
      fault: none
      why: There are 20 independent rolls, and each is a six or not, with the same chance of 1/6. So $X$ is binomial.
    - story: You guess all 12 answers of a true-or-false quiz by tossing a coin. $X$ is the number that you get right.
      fault: none
      why: There are 12 independent guesses, and each is right or wrong, with the same chance of 1/2. So $X$ is binomial.
    - story: You draw a card 8 times, putting it back and shuffling each time. $X$ is the number of hearts.
      fault: none
      why: Putting the card back keeps the 8 draws independent, each a heart or not with chance 1/4. So $X$ is binomial.
    - story: You roll a die until you get a six. $X$ is the number of rolls that it takes.
      fault: fixed
      why: You can't say beforehand how many rolls there will be. With no fixed $n$, $X$ is not binomial.
    - story: You toss a coin until you have seen 3 tails. $X$ is the number of heads along the way.
      fault: fixed
      why: The number of tosses depends on how they fall. With no fixed $n$, $X$ is not binomial.
    - story: A drawer holds 4 black and 4 white socks. You take out 3 and keep them. $X$ is the number of black ones.
      fault: independent
      why: Each sock that you take changes what is left. The draws are not independent, so $X$ is not binomial.
    - story: From 5 nurses and 5 doctors, 4 different people are drawn by lot. $X$ is the number of nurses drawn.
      fault: independent
      why: Drawing a nurse leaves fewer nurses for the next draw. The draws are not independent, so $X$ is not binomial.
    - story: You roll a die 10 times. $X$ is the total of the scores.
      fault: outcomes
      why: Each roll adds one of six scores, not a success or a failure. $X$ is a total and is not binomial.
    - story: You have 6 spins of a wheel that pays 0, 5, 20 or 50 points. $X$ is the number of points that you win.
      fault: outcomes
      why: Each spin adds one of four amounts, not a success or a failure. $X$ is a total and is not binomial.
  prompt: <<story>> Is $X$ binomial?
  shuffle: false
  options:
    - text: Yes, it meets all of the conditions
      correct: <<fault == "none">>
      feedback: <<"" if fault == "none" else "One condition fails. Check each of them against the story.">>
    - text: No, the number of trials is not fixed
      correct: <<fault == "fixed">>
      feedback: <<"" if fault == "fixed" else "The story does say in advance how many trials there are.">>
    - text: No, the trials are not independent
      correct: <<fault == "independent">>
      feedback: <<"" if fault == "independent" else "No result here changes the chances on a later trial.">>
    - text: No, a trial is not just success or failure
      correct: <<fault == "outcomes">>
      feedback: <<"" if fault == "outcomes" else "Only one thing matters about each trial here, and it either happens or does not.">>
  hints:
    - First decide what one trial is. Do you know how many there will be?
    - Does one trial change the chances on the next? Does each trial give a plain yes or no?
  solution: <<why>>

- id: binomial-mean-sd
  type: number
  also_tests: [expected-value]
  cases:
    - {trials: invitations are sent, outcome: is accepted, counted: accepted}
    - {trials: bulbs are planted, outcome: flowers, counted: that flower}
    - {trials: emails are sent, outcome: is opened, counted: opened}
  variables:
    n: pick([40, 60, 80, 120, 150, 200, 300])
    p: pick([0.2, 0.3, 0.4, 0.6, 0.7, 0.8])
    sd: sqrt(n * p * (1 - p))
    side: pick([1, -1])
    key: n * p + side * sd
  prompt: >-
    <<n>> <<trials>>, and each <<outcome>> with probability <<p>>, independently. For the number <<counted>>, what
    value lies one standard deviation <<"above" if side == 1 else "below">> the mean? Give 1 decimal place.
  answer: <<key>>
  tolerance: 0.1
  mistakes:
    - answer: <<n * p>>
      feedback: That is the mean itself. Now move one standard deviation from it.
    - answer: <<sd>>
      feedback: That is the standard deviation. Go that far from the mean.
    - answer: <<n * p + side * sd**2>>
      feedback: You moved by $np(1-p)$. The standard deviation is the square root of that.
    - answer: <<n * p - side * sd>>
      feedback: That is on the other side of the mean.
  hints:
    - type: number
      prompt: What is the mean count, $np$?
      answer: <<n * p>>
    - type: number
      prompt: What is the standard deviation, $\sqrt{np(1-p)}$? Give 2 decimal places.
      answer: <<sd>>
      tolerance: 0.05
  solution: >-
    The mean is $<<n>> \times <<p>> = <<n * p>>$. The standard deviation is
    $\sqrt{<<n>> \times <<p>> \times <<1 - p>>} \approx <<fixed(sd, 2)>>$. <<"Adding" if side == 1 else "Subtracting">>
    it gives about **<<fixed(key, 1)>>**.

- id: binomial-range
  type: number
  cases:
    - {phrase: at least, up: 1, closed: 1}
    - {phrase: more than, up: 1, closed: 0}
    - {phrase: at most, up: 0, closed: 1}
    - {phrase: fewer than, up: 0, closed: 0}
  variables:
    p: pick([0.35, 0.4, 0.45, 0.55, 0.6, 0.65])
    k: integer(2, 3)
    chances: "[comb(5, j) * p**j * (1 - p)**(5 - j) for j in range(6)]"
    wanted: "[j for j in range(6) if (j > k if up == 1 else j < k) or (closed == 1 and j == k)]"
    key: sum([chances[j] for j in wanted])
    edge: key - chances[k] if closed == 1 else key + chances[k]
  where:
    - abs(key - chances[k]) > 0.01
    - abs(edge - chances[k]) > 0.01
  prompt: |
    A team wins each of its 5 matches with probability <<p>>, independently. This is the distribution of its wins.

    | Wins | Probability |
    |---|---|
    | 0 | <<fixed(chances[0], 3)>> |
    | 1 | <<fixed(chances[1], 3)>> |
    | 2 | <<fixed(chances[2], 3)>> |
    | 3 | <<fixed(chances[3], 3)>> |
    | 4 | <<fixed(chances[4], 3)>> |
    | 5 | <<fixed(chances[5], 3)>> |

    What is the probability of **<<phrase>> <<k>>** wins? Give 3 decimal places.
  answer: <<key>>
  tolerance: 0.0025
  mistakes:
    - answer: <<edge>>
      feedback: Look at the boundary. Does "<<phrase>> <<k>>" include <<k>> itself?
    - answer: <<chances[k]>>
      feedback: That is the chance of exactly <<k>> wins. The question covers several counts.
  hints:
    - List the numbers of wins that fit "<<phrase>> <<k>>".
    - The counts that fit are <<wanted>>. No two of them can happen together, so add their probabilities.
  solution: >-
    The counts that fit are <<wanted>>. Adding their rows,
    $<<join([fixed(chances[j], 3) for j in wanted], " + ")>> = <<fixed(sum([round(chances[j], 3) for j in wanted]), 3)>>$.

- id: binomial-formula
  type: expression
  variables:
    n: integer(4, 10)
    k: integer(2, n - 2)
    thing: pick(["A drawing pin lands point up", "A bent coin lands heads", "A bottle top lands face down"])
  where:
    - 2 * k != n
    - comb(n, k) <= 126
  prompt: >-
    <<thing>> with probability $p$ on each toss. Write a formula in $p$ for the probability that this happens exactly
    <<k>> times in <<n>> tosses. Work out the number of orders, and type powers with `^`.
  answer: <<comb(n, k)>> p^<<k>> (1 - p)^<<n - k>>
  mistakes:
    - answer: p^<<k>> (1 - p)^<<n - k>>
      feedback: That is the chance of one order. Multiply by the number of orders.
    - answer: <<comb(n, k)>> p^<<n - k>> (1 - p)^<<k>>
      feedback: The powers are swapped. $p$ is used once for each success.
    - answer: <<comb(n, k)>> p^<<k>>
      feedback: The other <<n - k>> tosses must be failures, and their chances belong in the product too.
  hints:
    - "You need three factors: the number of orders, a power of $p$, and a power of $(1-p)$."
    - type: number
      prompt: What is $\binom{<<n>>}{<<k>>}$?
      answer: <<comb(n, k)>>
  solution: >-
    One order has <<k>> successes and <<n - k>> failures, so its chance is $p^{<<k>>}(1-p)^{<<n - k>>}$. There are
    $\binom{<<n>>}{<<k>>} = <<comb(n, k)>>$ orders, which gives $<<comb(n, k)>>\,p^{<<k>>}(1-p)^{<<n - k>>}$.

- id: binomial-read-chart
  type: choice
  variables:
    n: pick([8, 10, 12])
    p: pick([0.1, 0.2, 0.3, 0.7, 0.8, 0.9])
    other: round(p + 0.2, 1) if p < 0.5 else round(p - 0.2, 1)
    far: 0.5 if abs(other - 0.5) > 0.01 else (0.9 if p < 0.5 else 0.1)
    heights: "[comb(n, j) * p**j * (1 - p)**(n - j) for j in range(n + 1)]"
    peak: floor((n + 1) * p)
  prompt: The chart shows the distribution of the number of successes in <<n>> independent trials. Which value of $p$ fits it?
  plot:
    kind: bars
    labels: "[j for j in range(n + 1)]"
    heights: heights
    x_label: Successes
    y_label: Probability
    alt: A bar chart of the counts 0 to <<n>>. The tallest bar is at <<peak>>, and the bars fall away from it.
  options:
    - text: $p = <<p>>$
      correct: true
    - text: $p = <<1 - p>>$
      feedback: That would be the chance of a failure. The chart counts successes.
    - text: $p = <<other>>$
      feedback: Then the bars would balance at $<<n>> \times <<other>> = <<n * other>>$. Do they?
    - text: $p = <<far>>$
      feedback: Then the bars would balance at $<<n>> \times <<far>> = <<n * far>>$. Do they?
  hints:
    - A binomial distribution balances at its mean, and its tallest bar is close by.
    - The mean is $np$. Try each option with $n = <<n>>$.
  solution: >-
    The bars peak at <<peak>>, so the mean $np$ must be close to that. Only $p = <<p>>$ fits, as
    $<<n>> \times <<p>> = <<n * p>>$.

- id: binomial-count-orders
  depth: sub
  type: number
  variables:
    n: integer(5, 12)
    thing: pick(["throws", "shots", "darts"])
  prompt: In how many different orders can <<n>> <<thing>> give exactly 2 hits?
  answer: <<comb(n, 2)>>
  mistakes:
    - answer: <<n * (n - 1)>>
      feedback: That counts each pair twice, as "first and third" and again as "third and first".
  hints:
    - Pick a place for one hit, then a place for the other. Then allow for having counted each pair twice.
  solution: $\binom{<<n>>}{2} = \frac{<<n>> \times <<n - 1>>}{2 \times 1} = <<comb(n, 2)>>$ orders.

- id: binomial-one-run
  depth: auxiliary
  type: number
  cases:
    - {run: "green, then green, then red", greens: 2}
    - {run: "red, then green, then green", greens: 2}
    - {run: "green, then red, then red", greens: 1}
    - {run: "red, then green, then red", greens: 1}
  variables:
    p: pick([0.2, 0.3, 0.4, 0.6, 0.7, 0.8])
    key: p**greens * (1 - p)**(3 - greens)
  prompt: >-
    Each day a traffic light is green when you reach it with probability <<p>>, and otherwise red. Days are independent.
    What is the probability that the next three days go <<run>>? Give 3 decimal places.
  answer: <<key>>
  tolerance: 0.0005
  mistakes:
    - answer: <<p**3>>
      feedback: That is three greens. A red light has probability $1 - <<p>>$.
    - answer: <<3 * key>>
      feedback: The question asks for one particular order, so there is no need to count orders.
  hints:
    - Red has probability <<1 - p>>. Multiply one chance for each day.
  solution: >-
    Multiply <<p>> for each green day and <<1 - p>> for each red one:
    $<<join([fixed(p, 1) for j in range(greens)] + [fixed(1 - p, 1) for j in range(3 - greens)], " × ")>> = <<key>>$.

- id: binomial-from-list
  depth: supplementary
  type: number
  variables:
    k: integer(0, 3)
    side: pick(["head", "tail"])
  prompt: |
    Three tosses of a coin can give:

    HHH, HHT, HTH, THH, HTT, THT, TTH, TTT

    What is the chance of <<"no" if k == 0 else "exactly " + fixed(k, 0)>> <<side>><<"" if k == 1 else "s">>? A fraction is fine.
  answer: <<comb(3, k)>>/8
  tolerance: 0.0051
  mistakes:
    - answer: <<comb(3, k)>>
      feedback: That is how many results fit. Out of how many?
  hints:
    - Count the results that fit, and divide by the number of results in the list.
  solution: Of the 8 equally likely results, <<comb(3, k)>> <<"fits" if comb(3, k) == 1 else "fit">>. The chance is $\frac{<<comb(3, k)>>}{8}$.

- id: binomial-puzzle
  type: choice
  prompt: Which game gives you the best chance of winning?
  shuffle: false
  options:
    - text: Roll 6 dice, and get at least 1 six
      correct: true
    - text: Roll 12 dice, and get at least 2 sixes
      feedback: This game can be lost in two ways, with no six or with just one. Try adding those chances up.
    - text: Roll 18 dice, and get at least 3 sixes
      feedback: More dice bring more sixes, but now 0, 1 and 2 sixes all lose.
    - text: All three are equally good
      feedback: Each game asks for its expected number of sixes. That doesn't make the chances of reaching it equal.
  hints:
    - Work out the chance of losing. In the first game it is $(5/6)^6$.
    - In the second game, add the chances of exactly 0 and exactly 1 six in 12 dice.
  solution: >-
    The chances of winning are 0.665 with 6 dice, 0.619 with 12 and 0.597 with 18, so the smallest game is best. Landing
    exactly on the expected count wins, and that is likeliest with few dice. With more dice the count spreads out, and
    your chance sinks towards one half.

- id: binomial-why
  type: explain
  prompt: You deal 5 cards from a pack, without putting any back, and count the hearts. Why is that count not binomial?
  answer:
    - The draws are not independent, because each card changes the chance of a heart on the next.
    - The probability of a heart changes after each card is removed.
    - Without replacement, each trial depends on the earlier ones.
    - The probability of success, p, is not constant.
    - The draws are not independent.
    - The probability of a heart changes with each draw.
    - The cards are not replaced, so the trials are dependent.
  mistakes:
    - answer: There are four suits, so there are more than two outcomes.
      feedback: Heart or not heart makes two outcomes. Check the other conditions.
    - answer: The number of trials is not fixed.
      feedback: It is fixed, at 5. Check the other conditions.
    - answer: Five cards is too small a sample.
      feedback: A binomial count can have any number of trials. Go through its four conditions.
    - answer: The chance of a heart is not one half.
      feedback: A binomial count can have any chance of success. Go through its four conditions.
  hints:
    - The first card is a heart. What is the chance that the second is one too? And if the first was not?
  solution: >-
    After a heart, the chance of another is 12/51. After any other card it is 13/51. A binomial count needs independent
    trials.
