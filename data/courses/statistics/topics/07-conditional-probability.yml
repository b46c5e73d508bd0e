- id: conditional-probability-lead
  role: lead
  type: choice
  prompt: >-
    A friend rolls a fair die where you can't see it, and tells you truthfully, "It's an even number." What is the
    chance now that it is a six?
  options:
    - text: 1 in 3
      correct: true
    - text: 1 in 6
      feedback: That was the chance before the clue. Are all six faces still possible?
    - text: 1 in 2
      feedback: That was the chance of an even number. List the faces that are still possible.
    - text: 1 in 5
      feedback: The clue rules out more than one face. List those that are left.
  hints:
    - Which faces fit what your friend said?
  solution: Only 2, 4 and 6 are still possible, and six is one of those three. New information shrinks the set of outcomes.

- id: conditional-probability-table
  type: number
  cases:
    - {one: customer, rows: [Member, Guest], cols: [Tea, Coffee], row_is: [is a member, is a guest], col_is: [chose tea, chose coffee]}
    - {one: student, rows: [Junior, Senior], cols: [Bus, Walk], row_is: [is a junior, is a senior], col_is: [takes the bus, walks]}
    - {one: order, rows: [Online, In store], cols: [Returned, Kept], row_is: [was placed online, was placed in store], col_is: [was returned, was kept]}
  variables:
    cells: distinct(6, 45, 4)
    i: integer(0, 1)
    j: integer(0, 1)
    by_row: integer(0, 1)
    cell: cells[2 * i + j]
    row: cells[2 * i] + cells[2 * i + 1]
    col: cells[j] + cells[2 + j]
    n: sum(cells)
    base: row if by_row else col
    other: col if by_row else row
    given: row_is[i] if by_row else col_is[j]
    asked: col_is[j] if by_row else row_is[i]
  where:
    - abs(cell / base - cell / other) > 0.02 and abs(cell / base - other / n) > 0.02
  prompt: |
    One of these <<n>> <<one>>s is picked at random.

    | | <<cols[0]>> | <<cols[1]>> | Total |
    |---|---|---|---|
    | **<<rows[0]>>** | <<cells[0]>> | <<cells[1]>> | <<cells[0] + cells[1]>> |
    | **<<rows[1]>>** | <<cells[2]>> | <<cells[3]>> | <<cells[2] + cells[3]>> |
    | **Total** | <<cells[0] + cells[2]>> | <<cells[1] + cells[3]>> | <<n>> |

    Given that the <<one>> <<given>>, what is the probability that the <<one>> <<asked>>? Give a fraction, or a decimal to 3 places.
  answer: <<cell>>/<<base>>
  tolerance: 0.001
  mistakes:
    - answer: <<cell>>/<<n>>
      feedback: That is the probability of both things, out of all <<n>>. You already know that the <<one>> <<given>>.
    - answer: <<cell>>/<<other>>
      feedback: That has the condition the wrong way round. The group that you are *given* goes on the bottom.
    - answer: <<other>>/<<n>>
      feedback: That ignores what you were told. Keep only the <<one>>s that fit it.
  hints:
    - Keep only the <<'row' if by_row else 'column'>> that fits what you are given.
    - type: number
      prompt: How many <<one>>s fit the condition "<<given>>"?
      answer: <<base>>
  solution: >-
    Keep only the "<<rows[i] if by_row else cols[j]>>" <<'row' if by_row else 'column'>>, which has <<base>> <<one>>s. Of
    those, <<cell>> are in "<<cols[j] if by_row else rows[i]>>". The probability is $\frac{<<cell>>}{<<base>>}$, or
    <<round(cell / base, 3)>>.

- id: conditional-probability-formula
  type: number
  cases:
    - {b: a visitor to a shop's website adds something to the basket, both: a visitor adds something and then pays, ask: "Given that a visitor adds something, what is the probability that they pay?"}
    - {b: a flight leaves late, both: a flight leaves late and also lands late, ask: "Given that a flight leaves late, what is the probability that it lands late?"}
    - {b: a morning is cloudy, both: a morning is cloudy and it rains later, ask: "Given a cloudy morning, what is the probability that it rains later?"}
  variables:
    pb: 5 * integer(4, 12) / 100
    pab: integer(6, round(100 * pb) - 4) / 100
  where:
    - abs(pab / pb - (pb - pab)) > 0.03
    - abs(pb - 2 * pab) > 0.015
    - abs(pab * pb - (pb - pab)) > 0.015
  prompt: The probability that <<b>> is <<pb>>. The probability that <<both>> is <<pab>>. <<ask>> Give a decimal to 2 places.
  answer: <<pab / pb>>
  tolerance: 0.0075
  mistakes:
    - answer: <<pab * pb>>
      feedback: You already have the probability of both. Now you need its *share* of the given event, so don't multiply.
    - answer: <<pb / pab>>
      feedback: A probability can't be above 1. The given event goes on the bottom.
    - answer: <<pab>>
      feedback: That is the chance of both, out of all cases. Look only at the cases where the given event happens.
    - answer: <<round(pb - pab, 2)>>
      feedback: That is the chance of the first event without the second. You need a share, so divide.
  hints:
    - Use $P(A \mid B) = P(A \text{ and } B) / P(B)$. Which event is $B$, the one that you are given?
    - Imagine 100 cases. The given event happens in <<100 * pb>> of them, and both happen in <<100 * pab>> of those.
  solution: Divide the probability of both by the probability of the given event. $<<pab>> / <<pb>>$ is **<<fixed(pab / pb, 2)>>**.

- id: conditional-probability-two-draws
  type: number
  cases:
    - {holder: A drawer, things: socks, a: black, b: white}
    - {holder: A box, things: batteries, a: charged, b: flat}
    - {holder: A bag, things: marbles, a: red, b: blue}
  variables:
    r: integer(3, 8)
    others: integer(2, 7)
    n: r + others
  prompt: >-
    <<holder>> holds <<r>> <<a>> and <<others>> <<b>> <<things>>. You take two at random, without putting the first
    back. What is the probability that **both are <<a>>**? Give a fraction, or a decimal to 3 places.
  answer: <<r * (r - 1)>>/<<n * (n - 1)>>
  tolerance: 0.002
  mistakes:
    - answer: <<r * r>>/<<n * n>>
      feedback: That would be right if the first went back in. What is left for the second draw?
    - answer: <<r * (r - 1)>>/<<n * n>>
      feedback: There is one fewer <<a>> one for the second draw, but also one fewer in total.
    - answer: <<r - 1>>/<<n - 1>>
      feedback: That is the second draw, given the first. The first has to be <<a>> too.
  hints:
    - Take it in two stages. Multiply the chance for the first by the chance for the second, *given* the first.
    - type: number
      prompt: The first one was <<a>>. What is the probability that the second is too? Give a fraction.
      answer: <<r - 1>>/<<n - 1>>
      tolerance: 0.005
  solution: >-
    The first is <<a>> with probability $\frac{<<r>>}{<<n>>}$. That leaves <<r - 1>> <<a>> among <<n - 1>>. So the
    probability of both is $\frac{<<r>>}{<<n>>} \times \frac{<<r - 1>>}{<<n - 1>>} = \frac{<<r * (r - 1)>>}{<<n * (n - 1)>>}$,
    or <<round(r * (r - 1) / (n * (n - 1)), 3)>>.

- id: conditional-probability-routes
  type: number
  cases:
    - {first: it rains, second: your bus is late, otherwise: it stays dry}
    - {first: a team's star player is injured, second: the team loses, otherwise: the player is fit}
    - {first: a parcel goes by sea, second: it is delayed, otherwise: it goes by air}
  variables:
    p: pick([0.1, 0.2, 0.3, 0.4])
    high: integer(5, 8) / 10
    low: integer(1, 3) / 10
    key: round(p * high + (1 - p) * low, 2)
  prompt: >-
    The probability that <<first>> is <<p>>. If that happens, <<second>> with probability <<high>>. If <<otherwise>>,
    <<second>> with probability <<low>>. Overall, what is the probability that **<<second>>**? Give the exact decimal.
  answer: <<key>>
  tolerance: 0.001
  mistakes:
    - answer: <<round(p * high, 2)>>
      feedback: That is one route. It can also happen when <<otherwise>>.
    - answer: <<round(high + low, 2)>>
      feedback: Each of those applies only some of the time. Multiply each by the chance of its route first.
    - answer: <<round((high + low) / 2, 3)>>
      feedback: A plain average treats the two routes as equally likely, and they are not.
  hints:
    - There are two routes to the result. Multiply along each one, then add.
    - type: number
      prompt: What is the probability that <<first>> *and* <<second>>?
      answer: <<round(p * high, 2)>>
    - type: number
      prompt: What is the probability that <<otherwise>> *and* <<second>>?
      answer: <<round((1 - p) * low, 2)>>
  solution: >-
    The first route has probability $<<p>> \times <<high>> = <<p * high>>$, and the second
    $<<1 - p>> \times <<low>> = <<(1 - p) * low>>$. Together they make **<<key>>**.

- id: conditional-probability-reverse
  type: number
  cases:
    - {things: people, has: have an allergy, test: A skin test, flags: is positive for, ask: "A person picked at random tests positive. What is the probability that this person has the allergy?", flagged: test positive}
    - {things: payments, has: are fraudulent, test: An alarm, flags: is set off by, ask: "A payment picked at random sets off the alarm. What is the probability that it is fraudulent?", flagged: set off the alarm}
    - {things: bolts, has: are cracked, test: A scanner, flags: rejects, ask: "A bolt picked at random is rejected. What is the probability that it is cracked?", flagged: are rejected}
  variables:
    sick: pick([20, 40, 60, 80, 100])
    hit: pick([80, 85, 90, 95])
    false_alarm: pick([5, 10, 15])
    tp: sick * hit / 100
    fp: (1000 - sick) * false_alarm / 100
  where:
    - abs(tp / (tp + fp) - sick / 1000) > 0.03
  prompt: >-
    Of 1,000 <<things>>, <<sick>> <<has>>. <<test>> <<flags>> <<hit>>% of those <<sick>> and <<false_alarm>>% of the others.
    <<ask>> Give a fraction, or a decimal to 2 places.
  answer: <<tp>>/<<tp + fp>>
  tolerance: 0.006
  mistakes:
    - answer: <<hit / 100>>
      feedback: That is the condition the wrong way round. Start from all the <<things>> that <<flagged>>.
    - answer: <<tp / 1000>>
      feedback: That is out of all 1,000. Keep only the <<things>> that <<flagged>>.
    - answer: <<tp>>/<<fp>>
      feedback: The bottom should count all that <<flagged>>, the true alarms as well as the false ones.
  hints:
    - type: number
      prompt: How many of the <<sick>> that <<has>> <<flagged>>?
      answer: <<tp>>
    - type: number
      prompt: How many of the other <<1000 - sick>> <<flagged>>?
      answer: <<fp>>
    - Those two groups together are your new whole. What share of it is the first group?
  solution: >-
    There are $<<hit / 100>> \times <<sick>> = <<tp>>$ true alarms and $<<false_alarm / 100>> \times <<1000 - sick>> = <<fp>>$
    false ones. So <<tp + fp>> <<things>> <<flagged>>, and the probability is $\frac{<<tp>>}{<<tp + fp>>}$, or
    <<round(tp / (tp + fp), 2)>>.

- id: conditional-probability-independent
  type: true_false
  cases:
    - {who: students, a: wear glasses, b: play an instrument}
    - {who: customers, a: pay by card, b: use a voucher}
    - {who: employees, a: cycle to work, b: work part-time}
  variables:
    n: pick([100, 200, 300])
    share: integer(2, 6) / 10
    nb: 10 * integer(3, 6)
    shift: pick([0, 0, -1, 1]) / 10
    na: round(n * share)
    both: round(nb * (share + shift))
  where:
    - both < na
  prompt: >-
    Of <<n>> <<who>>, <<na>> <<a>>, <<nb>> <<b>>, and <<both>> do both. One is picked at random. True or false? The
    events "<<a>>" and "<<b>>" are independent.
  answer: <<shift == 0>>
  mistakes:
    - answer: <<shift != 0>>
      feedback: Independence is not about whether the groups overlap. Compare the share who <<a>> overall with their share among those who <<b>>.
  hints:
    - type: number
      prompt: What share of all <<n>> <<who>> <<a>>? Give a decimal.
      answer: <<share>>
    - type: number
      prompt: What share of the <<nb>> who <<b>> also <<a>>? Give a decimal.
      answer: <<both / nb>>
    - The events are independent if knowing one leaves the chance of the other unchanged.
  solution: >-
    Overall, $<<na>>/<<n>> = <<share>>$ <<a>>. Among those who <<b>>, it is $<<both>>/<<nb>> = <<both / nb>>$.
    <<'The chance is unchanged, so the events are **independent**.' if shift == 0 else 'The chance changes, so the events are **not independent**.'>>

- id: conditional-probability-notation
  type: choice
  cases:
    - {claim: of the emails that are spam contain a link, a: link, b: spam, group: the spam emails}
    - {claim: of the students who revised went on to pass, a: pass, b: revised, group: the students who revised}
    - {claim: of the people with flu have a fever, a: fever, b: flu, group: the people with flu}
    - {claim: of the late trains were crowded, a: crowded, b: late, group: the late trains}
    - {claim: of the matches that a team won were played at home, a: home, b: won, group: the matches that were won}
    - {claim: of the returned orders had been bought online, a: online, b: returned, group: the returned orders}
  variables:
    percent: 5 * integer(12, 18)
  prompt: A report says that <<percent>>% <<claim>>. Which probability equals <<percent / 100>>?
  options:
    - text: $P(\text{<<a>>} \mid \text{<<b>>})$
      correct: true
    - text: $P(\text{<<b>>} \mid \text{<<a>>})$
      feedback: The group that the percentage is taken *of* goes after the bar.
    - text: $P(\text{<<a>> and <<b>>})$
      feedback: That would be a share of all cases. The report looks inside one group only.
    - text: $P(\text{<<a>>})$
      feedback: That has no condition, but the report is about one group only.
  hints:
    - Ask yourself, "<<percent>>% of *what*?"
    - That group is what is given. Does the given event go before the bar or after it?
  solution: >-
    The percentage is taken of <<group>>, so "<<b>>" is given and goes after the bar:
    $P(\text{<<a>>} \mid \text{<<b>>}) = <<percent / 100>>$.

- id: conditional-probability-puzzle
  type: number
  prompt: What is the probability that the hidden side is red too? Give a fraction, or a decimal to 2 places.
  answer: 2/3
  tolerance: 0.007
  mistakes:
    - answer: 1/2
      feedback: Nearly everyone says so! Two cards are possible, but one of them has more ways to show red. Count *sides*.
    - answer: 1/3
      feedback: That was the chance of the all-red card before you looked. Seeing red is a clue.
  hints:
    - There are three red sides in the hat, and you are equally likely to be looking at any of them. What is behind each?
  solution: >-
    You are looking at one of three red sides. Two of them belong to the all-red card, and only one has white behind it.
    So the probability is **2/3**, not 1/2.

- id: conditional-probability-sub-lead
  role: lead
  depth: sub
  type: number
  prompt: >-
    A room holds 20 people, and 5 of them wear hats. You learn that the winner of a raffle in that room wears a hat. How
    many people could the winner be?
  answer: 5
  hints:
    - Cross out everyone who has no hat.
  solution: Only the 5 with hats. From now on, any chance about the winner is out of 5, not out of 20.

- id: conditional-probability-sub
  depth: sub
  type: number
  variables:
    n: integer(14, 30)
    hats: integer(5, 10)
    both: integer(2, hats - 1)
  prompt: >-
    Of <<n>> people, <<hats>> wear a hat. Of those with a hat, <<both>> wear glasses. Given that a randomly picked person
    wears a hat, what is the probability that they wear glasses? Give a fraction.
  answer: <<both>>/<<hats>>
  tolerance: 0.005
  mistakes:
    - answer: <<both>>/<<n>>
      feedback: Cross out the people with no hat first. How many are left?
  hints:
    - Only the people with hats are left. Their number goes on the bottom.
  solution: The <<hats>> people with hats are left, and <<both>> of them wear glasses, so it is $\frac{<<both>>}{<<hats>>}$.

- id: conditional-probability-auxiliary-lead
  role: lead
  depth: auxiliary
  type: number
  prompt: |
    Each person chose one drink.

    | | Tea | Coffee |
    |---|---|---|
    | **Adults** | 4 | 6 |
    | **Teens** | 3 | 2 |

    How many people chose tea?
  answer: 7
  hints:
    - Both adults and teens chose tea. Look down the Tea column.
  solution: The Tea column holds 4 adults and 3 teens, which makes 7 people.

- id: conditional-probability-auxiliary
  depth: auxiliary
  type: number
  variables:
    cells: distinct(2, 9, 4)
    i: integer(0, 1)
    j: integer(0, 1)
    who: "['adults', 'teens'][i]"
    row: cells[2 * i] + cells[2 * i + 1]
  prompt: |
    Each person chose one drink.

    | | Tea | Coffee |
    |---|---|---|
    | **Adults** | <<cells[0]>> | <<cells[1]>> |
    | **Teens** | <<cells[2]>> | <<cells[3]>> |

    What fraction **of the <<who>>** chose <<['tea', 'coffee'][j]>>?
  answer: <<cells[2 * i + j]>>/<<row>>
  tolerance: 0.005
  mistakes:
    - answer: <<cells[2 * i + j]>>/<<sum(cells)>>
      feedback: That is out of everyone. The question is about the <<who>> only.
  hints:
    - Add along the row of <<who>> to find how many there are.
  solution: There are <<row>> <<who>>, and <<cells[2 * i + j]>> of them chose it, so the fraction is $\frac{<<cells[2 * i + j]>>}{<<row>>}$.

- id: conditional-probability-supplementary
  depth: supplementary
  type: number
  variables:
    n: integer(7, 12)
    left: integer(2, 5)
  prompt: >-
    I pick a whole number from 1 to <<n>> at random. Here is a clue: it is <<left>> or less. What is the chance now that
    it is 1? Give a fraction.
  answer: 1/<<left>>
  tolerance: 0.005
  mistakes:
    - answer: 1/<<n>>
      feedback: That was the chance before the clue. How many numbers are still possible?
  hints:
    - Write down the numbers that fit the clue, and count them.
  solution: Only <<[k + 1 for k in range(left)]>> are left. That is <<left>> numbers, so the chance is $\frac{1}{<<left>>}$.

- id: conditional-probability-why
  type: explain
  prompt: >-
    A disease is very rare, and the test for it is 99% accurate. Why can most people who test positive still be healthy?
  answer:
    - There are so many more healthy people that false positives outnumber true positives.
    - 1% of the many healthy people is more than the few who are really sick.
    - The base rate is so low that most positives are false alarms.
    - There are more false positives than true positives.
    - So few people are sick that most positives are false alarms.
    - Far more people are healthy than sick, so even 1% of them is a lot.
  mistakes:
    - answer: A positive result means a 99% chance of having the disease.
      feedback: >-
        That turns the condition round: 99% is the chance of a positive result given the disease. Try counting people.
    - answer: The test is badly made or the lab did it wrong.
      feedback: The test works just as stated. Try counting people.
    - answer: They have the disease but show no symptoms yet.
      feedback: These people really do not have it. Try counting who tests positive.
  hints:
    - Take 10,000 people, of whom 10 are ill. How many of the ill test positive? How many of the others?
  solution: >-
    Of 10,000 people, say 10 are ill, and about all 10 test positive. So do about 100 of the other 9,990. Only 10 of the
    110 are ill.
