- id: probability-lead
  role: lead
  type: choice
  prompt: >-
    You win if you pull out a red marble without looking. A small bag has 2 red marbles and 2 blue. A big bag has 5 red
    and 15 blue. Which bag gives you the better chance?
  options:
    - text: The small bag
      correct: true
    - text: The big bag
      feedback: It has more red marbles, but it has many more blue ones too. What *share* of each bag is red?
    - text: They are the same
      feedback: Each draw is either red or blue, but those need not be equally likely. What share of each bag is red?
  hints:
    - Imagine 100 tries with each bag, putting the marble back each time. How often would you win?
  solution: Half of the small bag is red, but only a quarter of the big one. A chance is a share, not a count.

- id: probability-count
  type: number
  cases:
    - {holder: A bag, things: marbles, kinds: [red, blue, green]}
    - {holder: A box, things: chocolates, kinds: [dark, milk, white]}
    - {holder: A drawer, things: pens, kinds: [black, blue, red]}
  variables:
    counts: distinct(2, 12, 3)
    k: integer(0, 2)
    negate: integer(0, 1)
    n: sum(counts)
    wanted: n - counts[k] if negate else counts[k]
  where:
    - 2 * wanted != n and 3 * counts[k] != n
    - 3 * wanted != n and 3 * wanted != 2 * (n - wanted) and 3 * wanted != n - wanted
    - 3 * wanted != 2 * n
  prompt: >-
    <<holder>> holds <<counts[0]>> <<kinds[0]>>, <<counts[1]>> <<kinds[1]>> and <<counts[2]>> <<kinds[2]>> <<things>>. You
    take one at random. What is the probability that it is **<<'not ' if negate else ''>><<kinds[k]>>**? Give a fraction,
    or a decimal to 3 places.
  answer: <<wanted>>/<<n>>
  tolerance: 0.001
  mistakes:
    - answer: <<wanted>>/<<n - wanted>>
      feedback: That compares the ones you want with the rest. Divide by *all* the <<things>>.
    - answer: <<n - wanted>>/<<n>>
      feedback: That is the probability of the opposite event.
    - answer: <<2 if negate else 1>>/3
      feedback: There are three kinds, but they are not equally likely. Count the <<things>> themselves.
  hints:
    - Each of the <<things>> is equally likely. Count the ones that fit, and count them all.
    - type: number
      prompt: How many <<things>> are there altogether?
      answer: <<n>>
  solution: >-
    Of the <<n>> <<things>>, <<wanted>> are <<'not ' if negate else ''>><<kinds[k]>>. The probability is
    $\frac{<<wanted>>}{<<n>>}$, or <<round(wanted / n, 3)>>.

- id: probability-dice
  type: number
  cases:
    - {wording: exactly}
    - {wording: at most}
    - {wording: at least}
  variables:
    sides: pick([4, 6, 6, 8])
    t: >-
      integer(4, 2 * sides - 2) if wording == 'exactly' else
      integer(3, 5) if wording == 'at most' else 2 * sides - integer(1, 3)
    pairs: >-
      [[a, b] for a in range(1, sides + 1) for b in range(1, sides + 1)
      if (a + b == t if wording == 'exactly' else a + b <= t if wording == 'at most' else a + b >= t)]
    totals: 1 if wording == 'exactly' else t - 1 if wording == 'at most' else 2 * sides + 1 - t
    outcomes: sides * sides
  prompt: >-
    You roll two fair dice, each with faces numbered 1 to <<sides>>. What is the probability that their total is
    **<<wording>> <<t>>**? Give a fraction, or a decimal to 3 places.
  answer: <<len(pairs)>>/<<outcomes>>
  tolerance: 0.001
  mistakes:
    - answer: <<totals>>/<<2 * sides - 1>>
      feedback: The possible totals are not equally likely. Count pairs of faces instead.
    - answer: <<len([p for p in pairs if p[0] <= p[1]])>>/<<outcomes>>
      feedback: You may have missed some pairs. A 1 then a 2 is a different outcome from a 2 then a 1.
    - answer: <<len(pairs)>>/<<2 * sides>>
      feedback: Each of the first die's faces goes with each of the second's, so multiply to count the outcomes.
  hints:
    - Think of a red die and a blue die. They have $<<sides>> \times <<sides>>$ equally likely outcomes.
    - type: number
      prompt: Go through the red die's faces in turn. How many outcomes have a total of <<wording>> <<t>>?
      answer: <<len(pairs)>>
  solution: >-
    The outcomes that work are <<join(['(' + join(p, ', ') + ')' for p in pairs], ', ')>>. That is <<len(pairs)>> of
    <<outcomes>>, so the probability is $\frac{<<len(pairs)>>}{<<outcomes>>}$, or <<round(len(pairs) / outcomes, 3)>>.

- id: probability-or
  type: number
  cases:
    - {who: students, one: student, a: play football, b: swim, either: plays football or swims}
    - {who: households, one: household, a: have a dog, b: have a cat, either: has a dog or a cat}
    - {who: customers, one: customer, a: buy coffee, b: buy cake, either: buys coffee or cake}
  variables:
    n: pick([40, 50, 80, 100, 200])
    both: integer(n // 10, n // 5)
    na: both + integer(n // 10, n // 3)
    nb: both + integer(n // 10, n // 3)
    either_count: na + nb - both
  prompt: >-
    Of <<n>> <<who>>, <<na>> <<a>> and <<nb>> <<b>>. Both counts include the <<both>> who are in both groups. What is the probability
    that a randomly chosen <<one>> **<<either>>** (or both)? Give a fraction, or a decimal to 3 places.
  answer: <<either_count>>/<<n>>
  tolerance: 0.001
  mistakes:
    - answer: <<na + nb>>/<<n>>
      feedback: The <<both>> who do both are in each group, so you have counted them twice.
    - answer: <<either_count - both>>/<<n>>
      feedback: That leaves out those who do both. They should be counted, but only once.
    - answer: <<na + nb + both>>/<<n>>
      feedback: Those who do both are already in each of the two counts. Adding them again counts them three times.
  hints:
    - If you add the two groups, who gets counted twice?
    - type: number
      prompt: How many different <<who>> are in at least one of the two groups?
      answer: <<either_count>>
  solution: >-
    Add the groups and subtract the overlap: $<<na>> + <<nb>> - <<both>> = <<either_count>>$. The probability is
    $\frac{<<either_count>>}{<<n>>} = <<either_count / n>>$.

- id: probability-and
  type: number
  cases:
    - {a: your bus is on time, b: a parcel arrives today, not_b: the parcel does not arrive, and_b: the parcel arrives}
    - {a: a bean seed sprouts, b: a pea seed in another garden sprouts, not_b: the pea does not, and_b: the pea does too}
    - {a: your team wins, b: it rains in a distant city, not_b: the city stays dry, and_b: the city gets rain}
  variables:
    p: integer(3, 9) / 10
    q: pick([2, 3, 4, 6, 7, 8, 9]) / 10
    negate: integer(0, 1)
    r: round(1 - q, 1) if negate else q
  prompt: >-
    The probability that <<a>> is <<p>>. Independently, the probability that <<b>> is <<q>>. What is the probability
    that **<<a>> and <<not_b if negate else and_b>>**? Give the exact decimal.
  answer: <<round(p * r, 2)>>
  tolerance: 0.001
  mistakes:
    - answer: <<round(p + r, 2)>>
      feedback: Adding makes the chance bigger, but needing two things to happen is harder than needing one.
    - answer: <<round(p * (1 - r), 2)>>
      feedback: Read the second event again. Do you need it to happen, or not to happen?
  hints:
    - Write down the probability of each of the two things that you need. For a "not", subtract from 1.
    - The first happens <<100 * p>>% of the time, and the second happens on <<100 * r>>% *of those* occasions.
  solution: >-
    <<'The second event fails to happen with probability 1 − ' + fixed(q, 1) + ' = ' + fixed(r, 1) + '.' if negate else ''>>
    The events are independent, so multiply: $<<p>> \times <<r>> = <<p * r>>$.

- id: probability-at-least-one
  type: number
  cases:
    - {each: Each scratch card wins a prize, setup: You buy, things: cards, event: wins, none: none of them wins, single: one card does not win}
    - {each: Each of an archer's shots hits the bullseye, setup: She takes, things: shots, event: hits it, none: none of them hits it, single: one shot misses}
    - {each: Each train on a line runs late, setup: You take, things: trains, event: is late, none: none of them is late, single: one train is not late}
  variables:
    p: pick([0.1, 0.15, 0.2, 0.25, 0.3, 0.4])
    n: integer(2, 4)
    nothing: (1 - p) ** n
  where:
    - abs(1 - 2 * nothing) > 0.02
  prompt: >-
    <<each>> with probability <<p>>, independently of the others. <<setup>> <<n>> <<things>>. What is the probability
    that **at least one** <<event>>? Give a decimal to 3 places.
  answer: <<1 - nothing>>
  tolerance: 0.003
  mistakes:
    - answer: <<round(n * p, 4)>>
      feedback: Adding counts the overlaps more than once. With enough <<things>> it would even pass 1.
    - answer: <<nothing>>
      feedback: That is the probability that <<none>>. You want the opposite.
    - answer: <<p ** n>>
      feedback: That is the probability that it happens every time. Once is enough here.
  hints:
    - The opposite of "at least one" is "none", which is easier to work out.
    - type: number
      prompt: The probability that <<single>> is <<1 - p>>. What is the probability that <<none>>, to 3 places?
      answer: <<nothing>>
      tolerance: 0.003
  solution: >-
    The probability that <<none>> is $<<1 - p>>^<<n>>$, or <<round(nothing, 3)>>. So at least one <<event>> with
    probability $1 - <<round(nothing, 3)>> = <<1 - round(nothing, 3)>>$.

- id: probability-no-memory
  type: choice
  cases:
    - {setup: A fair coin is tossed, result: heads, sides: 2, go: toss}
    - {setup: A fair six-sided die is rolled, result: a six, sides: 6, go: roll}
    - {setup: A fair spinner with four equal colours is spun, result: red, sides: 4, go: spin}
    - {setup: A fair spinner with five equal colours is spun, result: blue, sides: 5, go: spin}
  variables:
    run: integer(3, 5)
    lucky: integer(0, 1)
  prompt: >-
    <<setup>> <<run if lucky else 3 * run>> times, and it <<'shows ' + result + ' every time' if lucky else 'never shows ' + result>>.
    What is the probability that the next <<go>> shows <<result>>?
  options:
    - text: Exactly $1/<<sides>>$
      correct: true
    - text: More than $1/<<sides>>$
      feedback: "<<'A streak on a fair device is only luck.' if lucky else 'A result is never overdue.'>> What could carry the past over into the next <<go>>?"
    - text: Less than $1/<<sides>>$
      feedback: "<<'Luck does not get used up.' if lucky else 'A drought on a fair device is only luck.'>> What could carry the past over into the next <<go>>?"
    - text: It can't be worked out
      feedback: You can't know the next result, but you can know its probability. You are told that it is fair.
  hints:
    - You are told that it is fair. Does it have any way to remember what it did before?
    - The question is about one <<go>>, not about the whole run.
  solution: >-
    Each <<go>> is independent of those before it, so the probability is still $1/<<sides>>$. Believing that luck must
    soon even out is called the gambler's fallacy.

- id: probability-formula
  type: expression
  cases:
    - {holder: A bag, things: marbles, a: red, b: blue}
    - {holder: A box, things: tickets, a: winning, b: losing}
    - {holder: A jar, things: sweets, a: lemon, b: mint}
  variables:
    k: integer(3, 12)
    unknown: integer(0, 1)
    top: "'x' if unknown else fixed(k, 0)"
    rest: fixed(k, 0) if unknown else 'x'
  prompt: >-
    <<holder>> holds $x$ <<a>> <<things>> and <<k>> <<b>> ones. You take one at random. Write the probability of getting a
    **<<a if unknown else b>>** one as an expression in $x$.
  answer: <<top>>/(x + <<k>>)
  mistakes:
    - answer: <<top>>/<<rest>>
      feedback: That compares one kind with the other. The bottom should count all the <<things>>.
    - answer: <<rest>>/(x + <<k>>)
      feedback: That is the probability of the other kind.
  hints:
    - It works as it does with numbers. Divide how many you want by how many there are.
    - type: expression
      prompt: How many <<things>> are there altogether, in terms of $x$?
      answer: x + <<k>>
  solution: There are $x + <<k>>$ <<things>>, and $<<top>>$ of them are the kind you want. The probability is $\frac{<<top>>}{x + <<k>>}$.

- id: probability-puzzle
  type: choice
  prompt: Go with your instinct. What is the chance that at least two of the 23 share a birthday?
  shuffle: false
  options:
    - text: About 1%
      feedback: It is far higher. Any two of the 23 could match. How many different pairs is that?
    - text: About 6%
      feedback: That is about the chance that someone matches one *particular* person. But any pair will do.
    - text: About 20%
      feedback: Higher still! There are 253 different pairs on the pitch.
    - text: About 50%
      correct: true
  hints:
    - Think about *no* match. The second person must avoid 1 birthday, the third must avoid 2, and the last must avoid 22.
  solution: >-
    If all 365 days are equally likely, the chance of no match is
    $\frac{364}{365} \times \frac{363}{365} \times \dots \times \frac{343}{365} \approx 0.493$. So a match has
    probability **0.507**, and your friend has the edge. Any one pair is unlikely to match, but there are 253 pairs.

- id: probability-sub-lead
  role: lead
  depth: sub
  type: choice
  prompt: A bag holds 1 gold ticket and 4 plain ones. You draw one, put it back, and repeat many times. How often do you get gold?
  options:
    - text: About 1 time in 5
      correct: true
    - text: About 1 time in 4
      feedback: There are 4 plain tickets, but how many tickets are there altogether?
    - text: About 1 time in 2
      feedback: There are two kinds of ticket, but not equally many of each.
  hints:
    - Every ticket comes up about equally often. How many tickets are there?
  solution: There are 5 tickets, the gold one included, and each comes up about 1 time in 5.

- id: probability-sub
  depth: sub
  type: number
  variables:
    n: pick([5, 8, 10, 20])
    stars: integer(2, n - 2)
  where:
    - 2 * stars != n
  prompt: A bag holds <<stars>> stars and <<n - stars>> circles. You take one without looking. What is the probability of a star? Give a fraction.
  answer: <<stars>>/<<n>>
  mistakes:
    - answer: <<stars>>/<<n - stars>>
      feedback: The bottom number should count everything in the bag, stars included.
    - answer: <<n - stars>>/<<n>>
      feedback: That is the chance of a circle.
  hints:
    - Count everything in the bag first. That number goes on the bottom.
  solution: There are <<n>> things in the bag, and <<stars>> are stars, so the probability is $\frac{<<stars>>}{<<n>>}$.

- id: probability-auxiliary-lead
  role: lead
  depth: auxiliary
  type: number
  prompt: A pizza is cut into 4 equal slices, and you eat one. What percentage of the pizza have you eaten?
  answer: 25
  unit: "%"
  hints:
    - The whole pizza is 100%. Share that among the 4 slices.
  solution: One slice in four is $1/4$, or 0.25, or 25%. These are three names for the same share.

- id: probability-auxiliary
  depth: auxiliary
  type: number
  variables:
    bottom: pick([4, 5, 10, 20, 25])
    top: integer(1, bottom - 1)
  prompt: Something happens <<top>> <<'time' if top == 1 else 'times'>> in every <<bottom>>. What percentage of the time is that?
  answer: <<100 * top / bottom>>
  unit: "%"
  mistakes:
    - answer: <<top>>
      feedback: That is the count out of <<bottom>>. A percentage is out of 100.
  hints:
    - Divide <<top>> by <<bottom>>, then multiply by 100.
  solution: $<<top>> \div <<bottom>> = <<top / bottom>>$, which is <<100 * top / bottom>>%.

- id: probability-supplementary
  depth: supplementary
  type: choice
  variables:
    n: integer(2, 6)
    red: pick([0, n, 2 * n])
  prompt: >-
    A drawer holds <<2 * n>> socks. <<'None' if red == 0 else 'All' if red == 2 * n else 'Exactly ' + fixed(n, 0)>> of
    them are red. You grab one in the dark. What is the probability that it is red?
  shuffle: false
  options:
    - text: 0 (never)
      correct: <<red == 0>>
      feedback: 0 is for something that cannot happen.
    - text: 1/2 (as often as not)
      correct: <<red == n>>
      feedback: One half is for a drawer in which half of the socks are red.
    - text: 1 (every time)
      correct: <<red == 2 * n>>
      feedback: 1 is for something that is sure to happen.
  hints:
    - Would you get a red sock never, sometimes or always?
  solution: <<red>> of the <<2 * n>> socks are red, so the probability is <<'0' if red == 0 else '1/2' if red == n else '1'>>.

- id: probability-why
  type: explain
  prompt: A fair coin has landed heads five times in a row. Why is the chance of tails on the next toss still one half?
  answer:
    - The tosses are independent, so earlier results do not affect the next one.
    - The coin has no memory of previous flips.
    - Each flip is independent of the others.
    - What happened before has no effect on the probability.
    - The tosses are independent.
    - Earlier flips do not affect the next flip.
    - The coin has no memory.
  mistakes:
    - answer: Tails is due, because the results have to even out.
      feedback: Nothing pushes the coin to catch up. How would it know that it is behind?
    - answer: Heads is on a hot streak, so it is more likely to come up again.
      feedback: A fair coin has no streaks to keep up. What links one toss to the next?
  hints:
    - Is anything about the coin different after those five heads?
  solution: >-
    In the long run the share of heads nears one half because early streaks are swamped by later tosses, not because
    they are corrected.
