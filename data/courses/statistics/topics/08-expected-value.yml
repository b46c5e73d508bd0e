- id: expected-value-lead
  role: lead
  type: choice
  prompt: >-
    A stall charges \$3 to roll a fair die. A six wins \$12, and anything else wins nothing. If you played 600 times,
    how would you probably end up?
  options:
    - text: Well behind
      correct: true
    - text: Well ahead
      feedback: The prize is four times the price, but how often do you win it?
    - text: About level
      feedback: Try six typical rolls. What do you pay, and what do you win?
  hints:
    - In six rolls you would win about once. Compare that prize with the cost of six rolls.
  solution: >-
    You would pay \$1,800 and win about 100 prizes, worth \$1,200. So a roll is worth \$2 on average, and it costs \$3.

- id: expected-value-table
  type: number
  cases:
    - {what: the number of points that a spinner gives, low: 0, high: 12}
    - {what: the number of cakes in a bakery order, low: 1, high: 8}
    - {what: the number of days that a repair takes, low: 1, high: 9}
  variables:
    xs: sorted(distinct(low, high, 3))
    tenths: integers(1, 6, 2)
    ps: "[t / 10 for t in tenths + [10 - sum(tenths)]]"
    key: round(sum([xs[i] * ps[i] for i in range(3)]), 2)
    likeliest: "[xs[i] for i in range(3) if ps[i] == max(ps)][0]"
  where:
    - sum(tenths) <= 9 and count(ps, max(ps)) == 1
    - abs(key - mean(xs)) > 0.2 and abs(key - likeliest) > 0.2
    - likeliest != mean(xs)
    - abs(key / 3 - likeliest) > 0.02
  prompt: |
    $X$ is <<what>>.

    | $x$ | <<xs[0]>> | <<xs[1]>> | <<xs[2]>> |
    |---|---|---|---|
    | Probability | <<ps[0]>> | <<ps[1]>> | <<ps[2]>> |

    What is the expected value, $E(X)$? Give the exact decimal.
  answer: <<key>>
  tolerance: 0.01
  mistakes:
    - answer: <<mean(xs)>>
      feedback: That treats the three values as equally likely. Weight each by its probability.
    - answer: <<likeliest>>
      feedback: That is the likeliest value. The expected value is a long-run mean of all of them.
    - answer: <<key / 3>>
      feedback: There is no need to divide by 3. The probabilities have already done the dividing.
  hints:
    - Multiply each value by its probability, then add.
    - type: number
      prompt: What does the value <<xs[2]>> contribute to the sum?
      answer: <<round(xs[2] * ps[2], 2)>>
  solution: $E(X) = <<xs[0]>>(<<ps[0]>>) + <<xs[1]>>(<<ps[1]>>) + <<xs[2]>>(<<ps[2]>>) = <<key>>$.

- id: expected-value-missing
  type: number
  also_tests: [probability]
  cases:
    - {what: goals that a team scores in a match}
    - {what: call-outs that a plumber gets in a night}
    - {what: cars that a dealer sells in a day}
  variables:
    known: "[5 * integer(2, 7), 5 * integer(3, 8), 5 * integer(2, 6)]"
    ps: "[k / 100 for k in known + [100 - sum(known)]]"
    key: round(ps[1] + 2 * ps[2] + 3 * ps[3], 2)
  where:
    - 5 <= 100 - sum(known) <= 25 and abs(key - 1.5) > 0.04
    - abs(key + ps[0] - 1.5) > 0.04
  prompt: |
    $X$ is the number of <<what>>. It is never more than 3.

    | $x$ | 0 | 1 | 2 | 3 |
    |---|---|---|---|---|
    | Probability | <<ps[0]>> | <<ps[1]>> | <<ps[2]>> | ? |

    What is $E(X)$? Give the exact decimal.
  answer: <<key>>
  tolerance: 0.01
  mistakes:
    - answer: <<round(key - 3 * ps[3], 2)>>
      feedback: That leaves out the value 3. Its probability is not 0, and you can work it out.
    - answer: <<ps[3]>>
      feedback: That is the missing probability. Now use it to find the expected value.
    - answer: 1.5
      feedback: That treats 0, 1, 2 and 3 as equally likely. Weight each by its probability.
    - answer: <<round(key + ps[0], 2)>>
      feedback: Check the first term. Zero times any probability is 0.
  hints:
    - type: number
      prompt: The probabilities must add up to 1. What is the missing one?
      answer: <<ps[3]>>
    - Now multiply each value by its probability, and add.
  solution: >-
    The missing probability is $1 - <<sum(known) / 100>> = <<ps[3]>>$. So
    $E(X) = 0(<<ps[0]>>) + 1(<<ps[1]>>) + 2(<<ps[2]>>) + 3(<<ps[3]>>) = <<key>>$.

- id: expected-value-raffle
  type: number
  variables:
    tickets: pick([100, 200, 250, 500])
    price: integer(2, 5)
    big: 50 * integer(2, 8)
    small: pick([10, 20, 25])
    k: integer(2, 5)
    payout: (big + k * small) / tickets
    key: round(payout - price, 4)
  where:
    - key <= -0.3 and abs(key + payout) > 0.05 and (100 * (big + k * small)) % tickets == 0
  prompt: >-
    A raffle sells <<tickets>> tickets at \$<<price>> each. One ticket wins \$<<big>>, and <<k>> others win \$<<small>>
    each. What is your expected **net gain** from one ticket, in dollars to 2 decimal places? Write a loss as a negative
    number.
  answer: <<key>>
  tolerance: 0.011
  mistakes:
    - answer: <<payout>>
      feedback: That is the expected prize. You also paid for the ticket.
    - answer: <<-key>>
      feedback: Check the sign. Is the expected prize more than the price, or less?
    - answer: <<round((big + small) / tickets - price, 4)>>
      feedback: There are <<k>> small prizes, so the chance of winning one is <<k>> in <<tickets>>.
  hints:
    - Find the expected prize first, and then allow for the price.
    - type: number
      prompt: The chances are 1/<<tickets>> for the big prize and <<k>>/<<tickets>> for a small one. What is the expected prize, in dollars?
      answer: <<payout>>
      tolerance: 0.011
  solution: >-
    The expected prize is $<<big>> \times \frac{1}{<<tickets>>} + <<small>> \times \frac{<<k>>}{<<tickets>>} = <<fixed(payout, 2)>>$
    dollars. The expected net gain is $<<fixed(payout, 2)>> - <<price>> = <<fixed(key, 2)>>$, a loss of
    \$<<fixed(-key, 2)>> a ticket on average.

- id: expected-value-total
  type: number
  cases:
    - {who: A food stall, good: a dry day, bad: a wet day, chance: A day is wet}
    - {who: A boat-hire firm, good: a calm day, bad: a stormy day, chance: A day is stormy}
    - {who: An outdoor cinema, good: a clear day, bad: a rainy day, chance: A day is rainy}
  variables:
    gain: 50 * integer(4, 10)
    loss: 20 * integer(2, 7)
    p: pick([0.1, 0.2, 0.3, 0.4])
    days: pick([20, 30, 40, 50])
    each: round(gain * (1 - p) - loss * p, 2)
  prompt: >-
    <<who>> makes \$<<gain>> on <<good>>, and loses \$<<loss>> on <<bad>>. <<chance>> with probability <<p>>. What is its
    expected **total** profit over <<days>> days, in dollars?
  answer: <<days * each>>
  tolerance: 0.5
  mistakes:
    - answer: <<each>>
      feedback: That is the expected profit for one day. There are <<days>> days.
    - answer: <<round(days * (gain * (1 - p) + loss * p))>>
      feedback: A loss is a negative value, so it should pull the total down.
    - answer: <<round(days * gain * (1 - p))>>
      feedback: That counts only the good days. The bad days cost money.
    - answer: <<days * (gain - loss) / 2>>
      feedback: Good and bad days are not equally likely. Weight each by its probability.
  hints:
    - Start with a single day, and count the loss as a negative value.
    - type: number
      prompt: What is the expected profit for one day, in dollars?
      answer: <<each>>
  solution: >-
    One day is worth $<<gain>>(<<1 - p>>) - <<loss>>(<<p>>) = <<each>>$ dollars on average. Over <<days>> days that is
    $<<days>> \times <<each>> = <<days * each>>$ dollars.

- id: expected-value-meaning
  type: choice
  cases:
    - {what: goals that a team scores in a match, one: match, many: matches, things: goals}
    - {what: people in a car that crosses a bridge, one: car, many: cars, things: people}
    - {what: items in an online order, one: order, many: orders, things: items}
    - {what: fish that an angler catches on a trip, one: trip, many: trips, things: fish}
  variables:
    m: pick([1.2, 1.3, 1.4, 1.6, 1.7, 1.8, 2.3, 2.4])
  prompt: The expected number of <<what>> is <<m>>. What must be true?
  options:
    - text: Over very many <<many>>, the mean will be near <<m>>
      correct: true
    - text: The likeliest number for a single <<one>> is <<round(m)>>
      feedback: That may or may not be so. A few large values can pull the expected value far from the likeliest one.
    - text: The next ten <<many>> will total exactly <<10 * m>> <<things>>
      feedback: That is the expected total, but ten <<many>> leave plenty of room for luck.
    - text: It is an error, as <<things>> come in whole numbers
      feedback: Each single result is a whole number. Does a mean of whole numbers have to be whole?
  hints:
    - An expected value does not predict a single result.
    - Imagine writing down thousands of results. What could you calculate from that list?
  solution: >-
    An expected value is a long-run mean. Each <<one>> gives a whole number, but the mean over very many <<many>>
    settles near <<m>>.

- id: expected-value-fair
  type: number
  also_tests: [probability]
  variables:
    low: integer(3, 6)
    faces: 7 - low
    price: integer(2, 8)
    key: 6 * price / faces
  where:
    - (6 * price) % faces == 0
  prompt: >-
    You pay \$<<price>> to roll a fair six-sided die, and the stall keeps that money whatever happens. You get a prize
    if you roll <<'a 6' if low == 6 else fixed(low, 0) + ' or more'>>. How many dollars must the prize be for the game
    to be **fair**?
  answer: <<key>>
  tolerance: 0.05
  mistakes:
    - answer: <<price>>
      feedback: Then you would break even when you won, and lose the rest of the time.
    - answer: <<price * faces / 6>>
      feedback: That multiplies the *price* by the chance of winning. It is the *prize* times that chance that must equal the price.
  hints:
    - In a fair game, the expected prize equals the price.
    - type: number
      prompt: What is the probability of winning? Give a fraction.
      answer: <<faces>>/6
      tolerance: 0.005
    - Six typical rolls cost \$<<6 * price>>. The prizes won in those rolls must pay that back.
  solution: >-
    You win with probability $\frac{<<faces>>}{6}$, so a fair prize has $\text{prize} \times \frac{<<faces>>}{6} = <<price>>$.
    The prize is $<<price>> \times 6<<'' if faces == 1 else ' / ' + fixed(faces, 0)>> = <<key>>$ dollars.

- id: expected-value-formula
  type: expression
  variables:
    win: integer(4, 15)
    lose: integer(2, 9)
  where:
    - win != lose
  prompt: >-
    In a quiz, a right answer gains <<win>> points and a wrong answer loses <<lose>>. You are right with probability $p$,
    and otherwise wrong. Write your expected score on one question as an expression in $p$.
  answer: <<win>>p - <<lose>>(1 - p)
  mistakes:
    - answer: <<win>>p + <<lose>>(1 - p)
      feedback: A wrong answer loses points, so its value is negative.
    - answer: <<win>>p - <<lose>>
      feedback: You lose the <<lose>> points only when you are wrong. Multiply them by that probability.
    - answer: <<win>>p - <<lose>>p
      feedback: The probability of being wrong is not $p$. The two probabilities add up to 1.
    - answer: <<win>>p
      feedback: That covers the right answers. The wrong ones count too.
  hints:
    - There are two values, $<<win>>$ and $-<<lose>>$. Multiply each by its probability, and add.
    - type: expression
      prompt: What is the probability of a wrong answer, in terms of $p$?
      answer: 1 - p
  solution: >-
    You score $<<win>>$ with probability $p$, and $-<<lose>>$ with probability $1 - p$. The expected score is
    $<<win>>p - <<lose>>(1 - p)$, which simplifies to $<<win + lose>>p - <<lose>>$.

- id: expected-value-puzzle
  type: number
  prompt: On average, how many guests go home in their own coat?
  answer: 1
  mistakes:
    - answer: 0
      feedback: Each guest is very unlikely to be lucky, but there are a lot of guests.
    - answer: 0.01
      feedback: That is the chance for one guest. There are 100 of them.
    - answer: 50
      feedback: Right and wrong coats are not equally likely. What is the chance for one guest?
  hints:
    - What is the chance that one particular guest gets the right coat? Every guest has that same chance.
  solution: >-
    Each guest is lucky 1 time in 100, so the expected number is $100 \times \frac{1}{100} = 1$. The size of the party
    cancels out. With 3 guests or a million, on average exactly **one** gets the right coat.

- id: expected-value-sub-lead
  role: lead
  depth: sub
  type: number
  prompt: In ten spins of a wheel you win 10 points twice, and nothing the other eight times. How many points is that per spin, on average?
  answer: 2
  mistakes:
    - answer: 5
      feedback: That is halfway between 0 and 10, but you got 0 far more often than 10.
  hints:
    - Find the total, then share it among all ten spins.
  solution: You won 20 points in 10 spins, so 2 a spin. How *often* each result comes up matters as much as its size.

- id: expected-value-sub
  depth: sub
  type: number
  variables:
    slices: integer(2, 4)
    points: 5 * integer(1, 8)
  prompt: >-
    A spinner has 10 equal slices. You win <<points>> points on <<slices>> of them, and nothing on the rest. What is the
    expected number of points per spin?
  answer: <<slices * points / 10>>
  mistakes:
    - answer: <<slices * points>>
      feedback: That is the total for ten spins. Now share it among the ten.
    - answer: <<points / 2>>
      feedback: Winning and losing are not equally likely here. Count the slices.
  hints:
    - Pretend to spin ten times, and get each slice once. What is your total?
  solution: Ten such spins give $<<slices>> \times <<points>> = <<slices * points>>$ points, which is <<slices * points / 10>> a spin.

- id: expected-value-auxiliary-lead
  role: lead
  depth: auxiliary
  type: number
  prompt: You toss a fair coin 200 times. What is your best guess at the number of heads?
  answer: 100
  hints:
    - Heads comes up about half of the time.
  solution: Half of 200 is 100. You multiplied the probability, 0.5, by the number of tries.

- id: expected-value-auxiliary
  depth: auxiliary
  type: number
  variables:
    p: pick([0.1, 0.2, 0.3, 0.4, 0.6, 0.7])
    n: pick([20, 30, 40, 50, 200, 300])
  prompt: You win a game with probability <<p>>. How many wins would you expect in <<n>> plays?
  answer: <<round(n * p)>>
  mistakes:
    - answer: <<round(n * (1 - p))>>
      feedback: That is how often you would lose.
  hints:
    - Multiply the probability by the number of plays.
  solution: $<<p>> \times <<n>> = <<n * p>>$ wins, give or take some luck.

- id: expected-value-supplementary
  depth: supplementary
  type: number
  variables:
    sweets: 2 * integer(3, 12)
  prompt: >-
    Every day you toss a fair coin. Heads, you get <<sweets>> sweets. Tails, you get none. Over many days, how many
    sweets a day do you get on average?
  answer: <<sweets / 2>>
  mistakes:
    - answer: <<sweets>>
      feedback: That is a lucky day. About half of the days bring nothing.
  hints:
    - Think of one heads day and one tails day. Share the sweets between the two days.
  solution: Half of the days bring <<sweets>> sweets, so the average is <<sweets / 2>> a day. That is the expected value.

- id: expected-value-why
  type: explain
  prompt: The expected value of a roll of a fair die is 3.5. Why does that make sense, although no roll can show 3.5?
  answer:
    - It is the long-run average of many rolls, not the result of a single roll.
    - Over lots of rolls, the results average out to 3.5.
    - It is a weighted average of the outcomes, so it need not be one of them.
    - It is the mean of the numbers 1 to 6.
    - It is the average over many rolls.
    - It is a long-run mean, not an actual outcome.
    - An average does not have to be a possible outcome.
  mistakes:
    - answer: It is the most likely result of a roll.
      feedback: It never comes up at all. What would you see over 600 rolls?
    - answer: You round it to 3 or 4, which come up most often.
      feedback: All six faces are equally likely, and nothing is rounded. What would you see over 600 rolls?
    - answer: It is the probability of each face.
      feedback: A probability is never above 1. What would you see over 600 rolls?
  hints:
    - Imagine 600 rolls. What could you work out from them that would be near 3.5?
  solution: In 600 rolls each face comes up about 100 times. The total is about 2,100, which is 3.5 a roll.
