- id: box-plots-lead
  role: lead
  type: choice
  prompt: |
    Two bus routes both have a median journey of 20 minutes.

    - On Route 1, the middle half of the journeys take 19 to 21 minutes.
    - On Route 2, the middle half take 10 to 35 minutes.

    You have a train to catch in 25 minutes. Which bus is safer?
  options:
    - text: Route 1, because its times vary less
      correct: true
    - text: Route 2, because it can be much quicker
      feedback: It can be, but how often does it take 35 minutes or more?
    - text: Neither, because the medians are equal
      feedback: The typical journey is the same. Are the slow journeys the same?
  hints:
    - Think about a slow day on each route.
  solution: >-
    At least three quarters of Route 1's journeys are over in 21 minutes, while a quarter of Route 2's take 35 or more.
    A centre is not enough. You also need to know the spread.

- id: box-plots-quartile
  type: number
  cases:
    - {what: "Some deliveries took, in minutes,", low: 10, high: 55}
    - {what: The ages of the people at a meeting are, low: 19, high: 68}
    - {what: A player's scores this season were, low: 2, high: 40}
  variables:
    n: integer(7, 10)
    data: distinct(low, high, n)
    s: sorted(data)
    q: pick([1, 3])
    half: s[:n // 2] if q == 1 else s[(n + 1) // 2:]
    wide: s[:(n + 1) // 2] if q == 1 else s[n // 2:]
    other: s[(n + 1) // 2:] if q == 1 else s[:n // 2]
    unsorted: median(data[:n // 2] if q == 1 else data[(n + 1) // 2:])
    side: "'lower' if q == 1 else 'upper'"
  where:
    - unsorted not in [median(half), median(wide), median(s), median(other)]
  prompt: <<what>> <<data>>. What is the **<<'first' if q == 1 else 'third'>> quartile**, $Q_<<q>>$? Give the exact value.
  answer: [<<median(half)>>, <<median(wide)>>]
  mistakes:
    - answer: <<median(s)>>
      feedback: That is the median of all the values. Now find the middle of one half.
    - answer: <<median(other)>>
      feedback: That is the quartile at the other end. $Q_1$ is the lower one and $Q_3$ the upper one.
    - answer: <<unsorted>>
      feedback: Did you put the values in order before splitting them into halves?
  hints:
    - Put the values in order, and split them into a lower and an upper half.
    - type: number
      prompt: In order, they are <<s>>. What is their median?
      answer: <<median(s)>>
    - $Q_<<q>>$ is the median of the <<side>> half, <<half>>.
  solution: >-
    In order: <<s>>. The <<side>> half is <<half>>, and its median is $Q_<<q>> = <<median(half)>>$.
    <<'' if n % 2 == 0 else 'If you keep the middle value in both halves you get ' + join([median(wide)], '') + ', which is also accepted.'>>

- id: box-plots-iqr
  type: number
  cases:
    - {what: "Eight phone batteries lasted, in hours,", n: 8, low: 8, high: 36}
    - {what: "Ten dogs weigh, in kilograms,", n: 10, low: 4, high: 42}
    - {what: "Ten commuters travel, in kilometres,", n: 10, low: 2, high: 45}
  variables:
    data: distinct(low, high, n)
    s: sorted(data)
    q1: median(s[:n // 2])
    q3: median(s[n // 2:])
  where:
    - q3 - q1 != median(s)
    - s[-1] - s[0] not in [median(s), q3]
  prompt: <<what>> <<data>>. What is the **interquartile range**? Give the exact value.
  answer: <<q3 - q1>>
  mistakes:
    - answer: <<s[-1] - s[0]>>
      feedback: That is the full range. The IQR spans only the middle half of the values.
    - answer: <<median(s)>>
      feedback: That is the median, a centre. The IQR is the distance between the two quartiles.
    - answer: <<q3>>
      feedback: That is $Q_3$. How far is it from $Q_1$?
  hints:
    - The IQR is $Q_3 - Q_1$. Start by putting the values in order.
    - type: number
      prompt: The lower half is <<s[:n // 2]>>. What is $Q_1$?
      answer: <<q1>>
    - type: number
      prompt: The upper half is <<s[n // 2:]>>. What is $Q_3$?
      answer: <<q3>>
  solution: >-
    In order, the lower half is <<s[:n // 2]>>, so $Q_1 = <<q1>>$. The upper half is <<s[n // 2:]>>, so $Q_3 = <<q3>>$.
    The IQR is $<<q3>> - <<q1>> = <<q3 - q1>>$.

- id: box-plots-read
  type: number
  cases:
    - {axis: Waiting time (minutes)}
    - {axis: Mark}
    - {axis: Age (years)}
  variables:
    five: sorted([5 * x for x in distinct(2, 12, 5)])
    key: five[3] - five[1]
  where:
    - key not in [five[2], five[4] - five[0]]
    - five[4] - five[0] not in [five[2], five[3]]
  prompt: What is the **interquartile range** of the data in this box plot?
  plot:
    kind: box
    values: five
    x_label: <<axis>>
    alt: A box plot with whisker ends at <<five[0]>> and <<five[4]>>, and a box from <<five[1]>> to <<five[3]>> with a line at <<five[2]>>
  answer: <<key>>
  mistakes:
    - answer: <<five[4] - five[0]>>
      feedback: That runs from whisker tip to whisker tip, the full range. The IQR spans only the middle half.
    - answer: <<five[2]>>
      feedback: That is the median, the line inside the box. The IQR is a length.
    - answer: <<five[3]>>
      feedback: That is where the box ends. How long is the box?
  hints:
    - The quartiles are the two ends of the box.
    - type: number
      prompt: What is $Q_1$, the left end of the box?
      answer: <<five[1]>>
    - Subtract $Q_1$ from $Q_3$.
  solution: The box runs from $Q_1 = <<five[1]>>$ to $Q_3 = <<five[3]>>$, so the IQR is $<<five[3]>> - <<five[1]>> = <<key>>$.

- id: box-plots-share
  type: number
  variables:
    five: sorted([5 * x for x in distinct(2, 12, 5)])
    n: 40 * integer(2, 9)
    ends: sorted(distinct(0, 4, 2))
    parts: ends[1] - ends[0]
    by_length: n * (five[ends[1]] - five[ends[0]]) / (five[4] - five[0])
    names: "['the minimum', '$Q_1$', 'the median', '$Q_3$', 'the maximum']"
  where:
    - parts < 4
    - abs(by_length - n * parts / 4) > 6
    - abs(by_length - 25 * parts) > 2
  prompt: >-
    The box plot shows the journey times of <<n>> people. About **how many** of them took between <<five[ends[0]]>> and
    <<five[ends[1]]>> minutes?
  plot:
    kind: box
    values: five
    x_label: Journey time (minutes)
    alt: A box plot with whisker ends at <<five[0]>> and <<five[4]>>, and a box from <<five[1]>> to <<five[3]>> with a line at <<five[2]>>
  answer: <<n * parts / 4>>
  tolerance: 1
  mistakes:
    - answer: <<25 * parts>>
      feedback: That is the percentage. How many of the <<n>> people is it?
    - answer: <<round(by_length)>>
      feedback: A part's length shows how spread out its values are, not how many it holds.
  hints:
    - A box plot has four parts, two whiskers and the two pieces of the box. Each holds about a quarter of the people.
    - type: number
      prompt: How many of the four parts lie between <<five[ends[0]]>> and <<five[ends[1]]>>?
      answer: <<parts>>
  solution: >-
    From <<names[ends[0]]>> (<<five[ends[0]]>>) to <<names[ends[1]]>> (<<five[ends[1]]>>) is <<parts>> of the four
    parts, so it holds about $\frac{<<parts>>}{4} \times <<n>> = <<n * parts / 4>>$ people.

- id: box-plots-fence
  type: number
  cases:
    - {what: the weights of some suitcases (in kg), low: 14, high: 18, most: 7}
    - {what: some exam marks, low: 45, high: 58, most: 14}
    - {what: some resting pulse rates (in beats per minute), low: 60, high: 68, most: 14}
  variables:
    q1: integer(low, high)
    iqr: integer(4, most)
    q3: q1 + iqr
    mid: q1 + integer(1, iqr - 1)
    sign: pick([-1, 1])
    edge: q3 if sign > 0 else q1
    side: "'upper' if sign > 0 else 'lower'"
  where:
    - edge + sign * 1.5 * iqr != 1.5 * iqr
    - mid + sign * 1.5 * iqr != edge + sign * iqr
    - 1.5 * iqr not in [mid + sign * 1.5 * iqr, edge + sign * iqr]
  prompt: >-
    For <<what>>, $Q_1 = <<q1>>$, the median is <<mid>> and $Q_3 = <<q3>>$. Where is the **<<side>> fence**, beyond
    which a value counts as an outlier? Give the exact value.
  answer: <<edge + sign * 1.5 * iqr>>
  mistakes:
    - answer: <<mid + sign * 1.5 * iqr>>
      feedback: Measure from the end of the box, not from the median.
    - answer: <<edge + sign * iqr>>
      feedback: That is only one IQR outside the box. The fence is further out.
    - answer: <<1.5 * iqr>>
      feedback: That is the distance from the box to the fence. Now go that far from the <<side>> quartile.
  hints:
    - The fences are $1.5 \times \text{IQR}$ below $Q_1$ and above $Q_3$.
    - type: number
      prompt: What is $1.5 \times \text{IQR}$ here?
      answer: <<1.5 * iqr>>
  solution: >-
    The IQR is $<<q3>> - <<q1>> = <<iqr>>$, and $1.5 \times <<iqr>> = <<1.5 * iqr>>$. The <<side>> fence is
    $<<edge>> <<'+' if sign > 0 else '-'>> <<1.5 * iqr>> = <<edge + sign * 1.5 * iqr>>$.

- id: box-plots-outliers
  type: multiple
  variables:
    iqr: 2 * integer(4, 8)
    q1: integer(40, 60)
    q3: q1 + iqr
    low: q1 - 1.5 * iqr
    high: q3 + 1.5 * iqr
    xs: sorted([low + d for d in distinct(-7, 7, 2)] + [high + d for d in distinct(-7, 7, 2)])
    out: "[x for x in xs if x < low or x > high]"
  where:
    - 1 <= len(out) <= 3 and low not in xs and high not in xs
  prompt: >-
    A large data set has $Q_1 = <<q1>>$ and $Q_3 = <<q3>>$. Four of its values are below. Select **every** one that is an
    outlier by the $1.5 \times \text{IQR}$ rule.
  shuffle: false
  options:
    - text: <<xs[0]>>
      correct: <<xs[0] in out>>
      feedback: A low value is an outlier only if it is below $Q_1 - 1.5 \times \text{IQR}$.
    - text: <<xs[1]>>
      correct: <<xs[1] in out>>
      feedback: Being below the box is not enough. Compare each low value with the lower fence.
    - text: <<xs[2]>>
      correct: <<xs[2] in out>>
      feedback: Being above the box is not enough. Compare each high value with the upper fence.
    - text: <<xs[3]>>
      correct: <<xs[3] in out>>
      feedback: A high value is an outlier only if it is above $Q_3 + 1.5 \times \text{IQR}$.
  hints:
    - Work out both fences first. An outlier lies outside them.
    - type: number
      prompt: What is the lower fence, $Q_1 - 1.5 \times \text{IQR}$?
      answer: <<low>>
    - type: number
      prompt: What is the upper fence, $Q_3 + 1.5 \times \text{IQR}$?
      answer: <<high>>
  solution: >-
    The IQR is <<iqr>>, so the fences are $<<q1>> - <<1.5 * iqr>> = <<low>>$ and $<<q3>> + <<1.5 * iqr>> = <<high>>$.
    Outside them: **<<out>>**.

- id: box-plots-whisker
  type: choice
  variables:
    short: "[5 * integer(1, 2) for i in range(3)]"
    long: 5 * integer(4, 6)
    right: integer(0, 1)
    gaps: short + [long] if right else [long] + short
    start: 5 * integer(1, 3)
    five: "[start + sum(gaps[:i]) for i in range(5)]"
    side: "'right' if right else 'left'"
  prompt: In this box plot of 200 marks, the <<side>> whisker is much longer than the other. What does that tell you?
  plot:
    kind: box
    values: five
    x_label: Mark
    alt: A box plot with whisker ends at <<five[0]>> and <<five[4]>>, and a box from <<five[1]>> to <<five[3]>> with a line at <<five[2]>>
  options:
    - text: The <<'top' if right else 'bottom'>> quarter of the marks covers a wider range
      correct: true
    - text: More of the marks lie in that whisker than in the other
      feedback: The quartiles cut the data into parts with equal counts, however long each part looks.
    - text: The <<'bottom' if right else 'top'>> quarter of the marks covers a wider range
      feedback: Look at the axis. Which whisker holds the low marks, and which the high ones?
    - text: Most of the marks are <<'above' if right else 'below'>> the median mark
      feedback: The median has half of the values on each side of it, whatever the shape.
  hints:
    - About how many of the 200 marks are in each whisker?
    - If two parts hold equally many marks, why might one be longer?
  solution: >-
    Each whisker holds about 50 marks. The <<'highest' if right else 'lowest'>> 50 stretch over <<long>> points, so
    they are more spread out than the 50 at the other end.

- id: box-plots-puzzle
  type: multiple
  prompt: Select **every** suspect that has exactly this box plot.
  shuffle: false
  options:
    - {text: Set A, correct: true}
    - {text: Set B, correct: true}
    - {text: Set C, feedback: Find the median of set C. It is halfway between the 6th and 7th dots.}
    - {text: Set D, correct: true}
  hints:
    - Don't trust the shapes. With 12 values, the three cuts fall halfway between dots 3 and 4, 6 and 7, and 9 and 10.
  solution: >-
    **A, B and D** all have the five numbers 0, 3, 6, 9, 12. One is evenly spread, one has two clumps and one has three,
    and B has no value anywhere near its own median! A box plot hides clumps and gaps, so look at the dots too.

- id: box-plots-sub-lead
  role: lead
  depth: sub
  type: number
  prompt: Here are six values in order, 2, 5, 7, 10, 13, 20. Look only at the smallest three. What is *their* median?
  answer: 5
  hints:
    - The smallest three are 2, 5 and 7. Which is in the middle?
  solution: The middle of 2, 5, 7 is 5. The median of the lower half has a name, the first quartile.

- id: box-plots-sub
  depth: sub
  type: number
  variables:
    s: sorted(distinct(1, 25, 6))
    q: pick([1, 3])
    half: s[:3] if q == 1 else s[3:]
  prompt: >-
    These values are in order, and cut in half: <<s[:3]>> | <<s[3:]>>. What is $Q_<<q>>$, the median of the
    <<'lower' if q == 1 else 'upper'>> half?
  answer: <<half[1]>>
  mistakes:
    - answer: <<median(s)>>
      feedback: That is the middle of all six. Cover one half, and find the middle of the other.
  hints:
    - Look only at <<half>>.
  solution: The middle of <<half>> is <<half[1]>>, so $Q_<<q>> = <<half[1]>>$.

- id: box-plots-auxiliary-lead
  role: lead
  depth: auxiliary
  type: number
  prompt: A class of 24 splits in half, and then each half splits in half again. How many are in each group now?
  answer: 6
  hints:
    - Half of 24 is 12. Now halve that.
  solution: Half of a half is a quarter, and a quarter of 24 is 6.

- id: box-plots-auxiliary
  depth: auxiliary
  type: number
  variables:
    n: 4 * integer(3, 15)
    k: integer(1, 3)
  prompt: How many people are <<25 * k>>% of a group of <<n>>?
  answer: <<n * k / 4>>
  hints:
    - <<25 * k>>% is <<['one quarter', 'two quarters', 'three quarters'][k - 1]>>. Divide by 4 to find one quarter.
  solution: One quarter is $<<n>> \div 4 = <<n / 4>>$, so <<25 * k>>% is $<<k>> \times <<n / 4>> = <<n * k / 4>>$.

- id: box-plots-supplementary
  depth: supplementary
  type: number
  variables:
    team: integer(2, 10)
  prompt: >-
    A row of <<4 * team>> children is split by height into four equal teams. A box is drawn round the two middle teams.
    How many children are in the box?
  answer: <<2 * team>>
  mistakes:
    - answer: <<team>>
      feedback: That is one team. The box holds two.
  hints:
    - How many children are in one team?
  solution: Each team has <<team>> children, so the box holds <<2 * team>>. That is half of them.

- id: box-plots-why
  type: explain
  prompt: >-
    One huge value is added to a large data set. Why does the interquartile range (IQR) barely change, although the
    range jumps?
  answer:
    - The IQR measures only the middle half of the data, so it ignores the extremes.
    - The range uses the maximum, but the IQR uses the quartiles Q1 and Q3.
    - The IQR only looks at the middle 50% of the values.
    - It leaves out the top and bottom quarters, where the outliers are.
    - The IQR ignores the extreme values.
    - The range depends on the maximum, but the IQR does not.
    - The quartiles barely move.
  mistakes:
    - answer: The IQR is an average of all the values, so one value gets diluted.
      feedback: The IQR is not an average. Which two numbers is it worked out from?
    - answer: The IQR is always half of the range.
      feedback: It can be any part of the range. Which two numbers is it worked out from?
    - answer: The IQR is the largest value minus the smallest.
      feedback: That is the range. Which two numbers is the IQR worked out from?
  hints:
    - Which two numbers give the range? Which two give the IQR?
  solution: >-
    The range is maximum − minimum, so the new value enters it directly. Each quartile shifts by less than one place in
    the order.
