- id: mean-median-lead
  role: lead
  type: choice
  prompt: >-
    Five people work in a café. Four earn \$15 an hour, and the owner takes \$90 an hour. A job advert says, "Average
    pay here: \$30 an hour!" What do you make of that?
  options:
    - text: The sum is right, but \$30 is not typical
      correct: true
    - text: The sum is wrong, as nobody earns \$30
      feedback: Try it. Add up all five people's pay and share it equally among them.
    - text: The sum is right, so expect about \$30
      feedback: How many of the five earn anything like \$30?
    - text: The sum is wrong, as it should be \$52.50
      feedback: That is halfway between \$15 and \$90, but four people earn \$15 and only one earns \$90.
  hints:
    - Share the total pay equally among the five. Then compare that with what most of them get.
  solution: >-
    Shared equally, the \$150 does come to \$30 each. But one large value has pulled that figure up, and the person in
    the middle earns \$15. There is more than one kind of "average".

- id: mean-median-mean
  type: number
  cases:
    - {what: A team's scores in its last few games were, low: 8, high: 40}
    - {what: "A few bus journeys took, in minutes,", low: 12, high: 45}
    - {what: The numbers of emails received on a few days were, low: 3, high: 30}
  variables:
    data: integers(low, high, integer(5, 6))
    m: mean(data)
  where:
    - abs(m - median(data)) > 0.6
    - (10 * sum(data)) % len(data) == 0
    - abs(sum(data) / (len(data) - 1) - median(data)) > 0.1
  prompt: <<what>> <<data>>. What is the **mean**? Give it to 1 decimal place if it is not whole.
  answer: <<m>>
  tolerance: 0.05
  mistakes:
    - answer: <<median(data)>>
      feedback: That is the median, the middle of the ordered list. The mean shares out the total.
    - answer: <<sum(data)>>
      feedback: That is the total. Now share it equally among the values.
    - answer: <<sum(data) / (len(data) - 1)>>
      feedback: Count the values again. You seem to have divided by one too few.
  hints:
    - The mean is the total, shared out equally.
    - type: number
      prompt: What do the values add up to?
      answer: <<sum(data)>>
    - Divide the total by the number of values.
  solution: >-
    The total is $<<join(data, ' + ')>> = <<sum(data)>>$. There are <<len(data)>> values, so the mean is
    $<<sum(data)>> / <<len(data)>> = <<m>>$.

- id: mean-median-median
  type: number
  cases:
    - {what: The ages of the people in a lift are, low: 16, high: 70}
    - {what: "Some patients waited, in minutes,", low: 3, high: 50}
    - {what: The numbers of pages in some short stories are, low: 6, high: 48}
  variables:
    n: pick([6, 6, 7, 8])
    data: distinct(low, high, n)
    ordered: sorted(data)
    m: median(data)
    unsorted: (data[(n - 1) // 2] + data[n // 2]) / 2
  where:
    - abs(m - mean(data)) > 0.6 and abs(m - unsorted) > 0.6 and abs(unsorted - mean(data)) > 0.2
    - ordered[n // 2 - 1] not in [unsorted, round(mean(data), 1)]
  prompt: <<what>> <<data>>. What is the **median**? Give the exact value.
  answer: <<m>>
  mistakes:
    - answer: <<unsorted>>
      feedback: That is the middle of the list as it is written. Put the values in order first.
    - answer: <<round(mean(data), 1)>>
      feedback: That is the mean. The median is found by position in the ordered list.
    - answer: <<ordered[n // 2 - 1]>>
      feedback: Close, but that value has more values above it than below it. The median has equally many on each side.
  hints:
    - Start by writing the values from smallest to largest.
    - In order, they are <<ordered>>. Cross off one from each end until one or two remain. If two do, go halfway between them.
  solution: >-
    In order: <<ordered>>. With <<n>> values, the median is
    <<'the 4th' if n == 7 else 'halfway between ' + fixed(ordered[n // 2 - 1], 0) + ' and ' + fixed(ordered[n // 2], 0)>>,
    which is **<<m>>**.

- id: mean-median-table
  type: number
  also_tests: [histograms]
  cases:
    - {things: households, counted: pets, head: Pets}
    - {things: matches, counted: goals, head: Goals}
    - {things: students, counted: absences, head: Absences}
  variables:
    f: "[integer(2, 9), integer(3, 9), integer(2, 7), integer(1, 5)]"
    n: sum(f)
    total: f[1] + 2 * f[2] + 3 * f[3]
    m: total / n
  where:
    - min([abs(m - w) for w in [1.5, n / 4, total / 4, total / (n - f[0])]]) > 0.12
    - abs(total / (n - f[0]) - 1.5) > 0.02 and total != n
  prompt: |
    The table shows the number of <<counted>> for some <<things>>.

    | <<head>> | Frequency |
    |---|---|
    | 0 | <<f[0]>> |
    | 1 | <<f[1]>> |
    | 2 | <<f[2]>> |
    | 3 | <<f[3]>> |

    What is the **mean** number of <<counted>>, to 2 decimal places?
  answer: <<m>>
  tolerance: 0.011
  mistakes:
    - answer: 1.5
      feedback: That is the mean of 0, 1, 2 and 3, once each. The frequencies say how often each one occurs.
    - answer: <<n / 4>>
      feedback: That is the mean of the frequencies. You want the mean number of <<counted>>.
    - answer: <<total / 4>>
      feedback: Divide by the number of <<things>>, not by the number of rows.
    - answer: <<total / (n - f[0])>>
      feedback: The <<things>> with no <<counted>> count too, when you divide.
  hints:
    - The table is short for a long list. The row for 2 stands for <<f[2]>> <<things>> with 2 <<counted>> each.
    - type: number
      prompt: How many <<counted>> are there altogether? Multiply each value by its frequency, and add.
      answer: <<total>>
    - Divide by the number of <<things>>, which is the sum of the frequencies.
  solution: >-
    There are $0 \times <<f[0]>> + 1 \times <<f[1]>> + 2 \times <<f[2]>> + 3 \times <<f[3]>> = <<total>>$ <<counted>>
    among $<<join(f, ' + ')>> = <<n>>$ <<things>>. The mean is $<<total>> / <<n>>$, or **<<fixed(m, 2)>>**.

- id: mean-median-needed
  type: number
  variables:
    scores: integers(55, 88, integer(3, 4))
    n: len(scores) + 1
    target: ceil(mean(scores)) + integer(2, 5)
    key: n * target - sum(scores)
  where:
    - key <= 100
    - (10 * sum(scores)) % len(scores) == 0
  prompt: >-
    A student's marks so far are <<scores>>. What mark on the next test would make the mean of all <<n>> marks exactly
    <<target>>?
  answer: <<key>>
  mistakes:
    - answer: <<target>>
      feedback: The marks so far average less than <<target>>, so the next one has to make up the shortfall.
    - answer: <<2 * target - mean(scores)>>
      feedback: That treats the earlier marks as a single test. There are <<n - 1>> of them to make up for.
    - answer: <<n * target>>
      feedback: That is the total needed from all <<n>> tests. Some of it has been earned already.
  hints:
    - Work with totals. A total is the mean times the number of values.
    - type: number
      prompt: What must all <<n>> marks add up to?
      answer: <<n * target>>
    - Take away the marks earned so far.
  solution: >-
    The <<n>> marks must total $<<n>> \times <<target>> = <<n * target>>$. So far they total <<sum(scores)>>, which
    leaves $<<n * target>> - <<sum(scores)>> = <<key>>$.

- id: mean-median-outlier
  type: choice
  variables:
    data: sorted(distinct(30, 70, 5))
    up: integer(0, 1)
    old: pick([data[0], data[4]])
    new: 5 * integer(24, 40) if up else integer(5, 12)
    way: "'rises' if up else 'falls'"
    corrected: sorted([x for x in data if x != old] + [new])
    moves: median(corrected) != median(data)
  prompt: >-
    Five repair jobs took <<data>> minutes. The <<old>> turns out to be a typing error for <<new>>. What happens when it
    is corrected?
  options:
    - text: The mean <<way>>, and the median stays the same
      correct: <<not moves>>
      feedback: The median stays put only if the same value is in the middle. Write the corrected list in order.
    - text: The median <<way>>, and the mean stays the same
      feedback: The total changes. Which of the two averages is worked out from the total?
    - text: The mean <<way>>, and the median <<way>> as well
      correct: <<moves>>
      feedback: The median moves only if a different value lands in the middle. Write the corrected list in order.
    - text: The mean and the median both stay the same
      feedback: One of the two averages depends on the size of every value.
  hints:
    - Does the correction change the total?
    - Does it change which value is in the middle of the ordered list?
  solution: >-
    The total <<way>> by <<abs(new - old)>>, so the mean goes from <<mean(data)>> to <<mean(data) + (new - old) / 5>>.
    In order, the corrected list is <<corrected>>, so the median
    <<'steps from ' + fixed(data[2], 0) + ' to its neighbour,' if moves else 'is still'>> <<corrected[2]>>.

- id: mean-median-skew
  type: choice
  also_tests: [histograms]
  cases:
    - {tail: right, base: [22, 26, 12, 7, 5, 4, 3, 2]}
    - {tail: left, base: [2, 3, 4, 5, 7, 12, 26, 22]}
  variables:
    counts: "[b + integer(0, 1 if b < 6 else 4) for b in base]"
    width: pick([5, 10])
    edges: "[width * i for i in range(9)]"
  prompt: Without calculating, how do the mean and the median of these data compare?
  plot:
    kind: histogram
    edges: edges
    counts: counts
    x_label: Value
    y_label: Frequency
    alt: A histogram with bin edges <<edges>> and bar heights <<counts>>
  options:
    - text: The mean is above the median
      correct: <<tail == 'right'>>
      feedback: The mean is pulled above the median by a long tail of *high* values.
    - text: The mean is below the median
      correct: <<tail == 'left'>>
      feedback: The mean is pulled below the median by a long tail of *low* values.
    - text: Both are very close to <<4 * width>>
      feedback: That is the middle of the axis. Are half of the values on each side of it?
    - text: They are equal, at the tallest bar
      feedback: You would expect that of a symmetric hill. Is this one symmetric?
  hints:
    - On which side is the long, low tail?
    - Values far out in a tail pull one of the two averages towards them. Which one?
  solution: >-
    The long tail is on the <<tail>>. Those far-out values pull the mean towards them but hardly move the median, so the
    mean is **<<'above' if tail == 'right' else 'below'>>** the median.

- id: mean-median-combined
  type: number
  variables:
    sizes: "[5 * s for s in distinct(1, 7, 2)]"
    means: distinct(55, 88, 2)
    total: sizes[0] * means[0] + sizes[1] * means[1]
    m: total / sum(sizes)
  where:
    - abs(m - mean(means)) > 1.2
  prompt: >-
    A class of <<sizes[0]>> students has a mean mark of <<means[0]>>. A class of <<sizes[1]>> has a mean mark of
    <<means[1]>>. What is the mean mark of all <<sum(sizes)>> students, to 1 decimal place?
  answer: <<m>>
  tolerance: 0.1
  mistakes:
    - answer: <<mean(means)>>
      feedback: Halfway between the two means works only for classes of equal size. The bigger class counts for more.
    - answer: <<total>>
      feedback: That is the total of all the marks. Now share it among all the students.
  hints:
    - Turn each class's mean back into a total.
    - type: number
      prompt: What do the marks of all <<sum(sizes)>> students add up to?
      answer: <<total>>
  solution: >-
    The marks total $<<sizes[0]>> \times <<means[0]>> + <<sizes[1]>> \times <<means[1]>> = <<total>>$. The mean is
    $<<total>> / <<sum(sizes)>>$, or **<<fixed(m, 1)>>**. It lies nearer to the mean of the bigger class.

- id: mean-median-puzzle
  type: number
  prompt: >-
    The strong team's scores are 50, 60, 90 and 100. The weak team's are 40, 55 and 70. Which score does she move to
    the weak team?
  answer: 60
  mistakes:
    - answer: 50
      feedback: Losing the 50 helps the strong team. But compare 50 with the weak team's mean.
    - answer: 90
      feedback: That helps the weak team. But what happens to the strong team's mean?
    - answer: 100
      feedback: That helps the weak team. But what happens to the strong team's mean?
  hints:
    - Work out both means. A mean rises when a value below it leaves, or when a value above it joins.
  solution: >-
    She moves the **60**, which is below the strong team's mean (75) but above the weak team's (55). The means rise to
    80 and 56.25, though nobody has improved. Regrouping alone can make every group look better.

- id: mean-median-sub-lead
  role: lead
  depth: sub
  type: number
  prompt: Three towers are 2, 3 and 7 blocks tall. You move blocks until all three are level. How tall is each one now?
  answer: 4
  hints:
    - How many blocks are there altogether?
  solution: There are 12 blocks for 3 towers, so each gets 4. You have just found a mean.

- id: mean-median-sub
  depth: sub
  type: number
  variables:
    data: distinct(1, 12, 3)
    asked: pick(['mean', 'median'])
  where:
    - sum(data) % 3 == 0 and mean(data) != median(data)
  prompt: Three stacks have <<data[:2]>> and <<data[2]>> blocks. What is the **<<asked>>** number of blocks?
  answer: <<mean(data) if asked == 'mean' else median(data)>>
  mistakes:
    - answer: <<median(data) if asked == 'mean' else mean(data)>>
      feedback: That is the other average. Level the stacks out for the mean, or line them up for the median.
  hints:
    - "<<'Count all the blocks, then share them among the three stacks.' if asked == 'mean' else 'Line the stacks up from shortest to tallest, and take the middle one.'>>"
  solution: >-
    Levelled out, each stack has $<<sum(data)>> \div 3 = <<mean(data)>>$ blocks, the mean. Lined up as <<sorted(data)>>,
    the middle one has <<median(data)>>, the median.

- id: mean-median-auxiliary-lead
  role: lead
  depth: auxiliary
  type: number
  prompt: You are at kilometre 4 of a path, and a friend is at kilometre 10. You meet exactly halfway. At which kilometre?
  answer: 7
  mistakes:
    - answer: 3
      feedback: That is how far each of you walks. Where do you end up?
  hints:
    - Step inwards from both ends, one kilometre at a time.
  solution: Kilometre 7 is 3 km from each of you. It is also $(4 + 10) \div 2$.

- id: mean-median-auxiliary
  depth: auxiliary
  type: number
  variables:
    a: integer(3, 20)
    b: a + integer(2, 9)
  prompt: Which number is exactly halfway between <<a>> and <<b>>?
  answer: <<(a + b) / 2>>
  mistakes:
    - answer: <<a + b / 2>>
      feedback: Only the <<b>> got divided. Add first, then divide the whole total.
    - answer: <<(b - a) / 2>>
      feedback: That is half of the gap. Where do you land if you go that far from <<a>>?
  hints:
    - Add the two numbers, then divide by 2.
  solution: $<<a>> + <<b>> = <<a + b>>$, and $<<a + b>> \div 2 = <<(a + b) / 2>>$.

- id: mean-median-supplementary
  depth: supplementary
  type: number
  variables:
    data: distinct(1, 8, 3)
  where:
    - sum(data) % 3 == 0
  prompt: >-
    Three children have <<data[0]>>, <<data[1]>> and <<data[2]>> sweets. They put them all in a bowl and share them
    fairly. How many does each child get?
  answer: <<mean(data)>>
  mistakes:
    - answer: <<sum(data)>>
      feedback: That is the whole bowl. Now share it among the three children.
  hints:
    - Count the sweets in the bowl, then divide by 3.
  solution: The bowl holds <<sum(data)>> sweets, so each child gets <<mean(data)>>. That fair share is the mean.

- id: mean-median-why
  type: explain
  prompt: >-
    House prices in a town are usually reported by their median. Why does it describe a typical house better than the
    mean does?
  answer:
    - A few very expensive houses pull the mean up, but hardly move the median.
    - The median is not affected much by outliers.
    - The mean is sensitive to extreme values.
    - Prices are skewed to the right, so the mean is higher than most of them.
    - Outliers pull the mean up.
    - The median is resistant to extreme values.
    - Very expensive houses do not affect the median much.
    - One very expensive house can inflate the mean.
  mistakes:
    - answer: The median is the most common price, the one that occurs most often.
      feedback: That describes the mode. Think about what one mansion does to each measure.
    - answer: The median uses every value in its calculation, so it is more accurate.
      feedback: It is the mean that adds in every value. When could that be a drawback?
    - answer: The median is easier and quicker to calculate.
      feedback: Ease is not the reason. Think about what one mansion does to each measure.
    - answer: Outliers affect the median more than the mean.
      feedback: It is the other way round. Think about what one mansion does to each measure.
  hints:
    - Picture nine ordinary houses and one mansion. What happens to each measure if the mansion's price doubles?
  solution: >-
    The mean shares out the total, so one mansion raises it for everyone. The median asks only which house is in the
    middle.
