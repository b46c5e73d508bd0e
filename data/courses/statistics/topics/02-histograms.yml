- id: histograms-lead
  role: lead
  type: choice
  prompt: >-
    Thirty people said how long their journey to work takes. Each bar shows how many gave a time in that range. What
    do you think the tallest bar tells you?
  plot:
    kind: histogram
    edges: "[0, 10, 20, 30, 40, 50]"
    counts: "[5, 12, 7, 4, 2]"
    x_label: Journey time (minutes)
    y_label: People
    alt: Bars for 0 to 10, 10 to 20, 20 to 30, 30 to 40 and 40 to 50 minutes, with heights 5, 12, 7, 4 and 2
  options:
    - text: The most common time is 10 to 20 minutes
      correct: true
    - text: The longest journey of all took 12 minutes
      feedback: The minutes run along the bottom. What does the upright axis count?
    - text: Twelve people took exactly 15 minutes each
      feedback: The bar covers a whole range of times. It doesn't say where in that range each person is.
    - text: The people in that bar travel the furthest
      feedback: The long journeys are over on the right. What does a bar's height count?
  hints:
    - Read the label on each axis.
  solution: A bar's position shows *which* times it covers, and its height shows *how many* people had them.

- id: histograms-count-bin
  type: number
  cases:
    - {what: The ages of 12 people on a bus are}
    - {what: "Twelve phone calls lasted, in minutes,"}
    - {what: "Twelve seedlings have these heights, in millimetres:"}
  variables:
    low: pick([20, 30, 40])
    data: shuffled(integers(low - 9, low + 19, 10) + [low, low + 10])
    inside: sorted([x for x in data if low <= x < low + 10])
  where:
    - len(inside) >= 3
  prompt: <<what>> <<data>>. What is the frequency of the bin "<<low>> to under <<low + 10>>"?
  answer: <<len(inside)>>
  mistakes:
    - answer: <<len(inside) + count(data, low + 10)>>
      feedback: Did you count <<low + 10>>? It is not *under* <<low + 10>>, so it starts the next bin.
    - answer: <<len(inside) - count(data, low)>>
      feedback: Did you leave out <<low>>? A bin includes the value at which it starts.
  hints:
    - The frequency is the number of values that fall in the bin. A repeated value counts each time.
    - Go through the list once, keeping each value from <<low>> up to <<low + 9>>.
  solution: >-
    The bin includes <<low>> but not <<low + 10>>. It holds <<inside>>, so its frequency is **<<len(inside)>>**.

- id: histograms-read
  type: number
  cases:
    - {things: calls, verb: lasted, unit: minutes, axis: Length of call (minutes), counted: Calls, width: 5}
    - {things: parcels, verb: weighed, unit: kg, axis: Weight (kg), counted: Parcels, width: 2}
    - {things: journeys, verb: took, unit: minutes, axis: Journey time (minutes), counted: Journeys, width: 10}
  variables:
    counts: "[integer(1, 5), integer(4, 9), integer(5, 9), integer(2, 7), integer(1, 4)]"
    edges: "[width * i for i in range(6)]"
    cut: integer(2, 3)
    side: pick(['less than', 'at least'])
    bars: counts[:cut] if side == 'less than' else counts[cut:]
  where:
    - 2 * sum(bars) != sum(counts)
    - (bars[-1] if side == 'less than' else bars[0]) not in [sum(counts) - sum(bars), len(bars)]
    - sum(counts) - sum(bars) != len(bars)
  prompt: How many of the <<things>> in this histogram <<verb>> **<<side>> <<edges[cut]>> <<unit>>**?
  plot:
    kind: histogram
    edges: edges
    counts: counts
    x_label: <<axis>>
    y_label: <<counted>>
    alt: A histogram with bin edges <<edges>> and bar heights <<counts>>
  answer: <<sum(bars)>>
  mistakes:
    - answer: <<bars[-1] if side == 'less than' else bars[0]>>
      feedback: That is only the bar next to <<edges[cut]>>. Other bars fit the description too.
    - answer: <<sum(counts) - sum(bars)>>
      feedback: Those are the <<things>> on the other side of <<edges[cut]>>.
    - answer: <<len(bars)>>
      feedback: That is the number of bars. Each bar's height says how many <<things>> it holds.
  hints:
    - Find <<edges[cut]>> on the bottom axis. Which side of it do you need?
    - Read the height of every bar to the <<'left' if side == 'less than' else 'right'>> of <<edges[cut]>>, and add them.
  solution: >-
    The bars to the <<'left' if side == 'less than' else 'right'>> of <<edges[cut]>> hold
    $<<join(bars, ' + ')>> = <<sum(bars)>>$ <<things>>.

- id: histograms-relative
  type: number
  cases:
    - {what: how long patients waited at a clinic, head: Wait (minutes), width: 10}
    - {what: how far employees live from work, head: Distance (km), width: 5}
    - {what: how long students studied last week, head: Study (hours), width: 4}
  variables:
    total: pick([20, 25, 40, 50, 80])
    first: "[integer(total // 10, total // 3) for i in range(3)]"
    counts: first + [total - sum(first)]
    k: integer(0, 3)
  where:
    - 2 <= counts[3] <= total / 3
    - counts[k] * 4 != total
    - counts[k] != 25
  prompt: |
    The table shows <<what>>.

    | <<head>> | Frequency |
    |---|---|
    | 0 to under <<width>> | <<counts[0]>> |
    | <<width>> to under <<2 * width>> | <<counts[1]>> |
    | <<2 * width>> to under <<3 * width>> | <<counts[2]>> |
    | <<3 * width>> to under <<4 * width>> | <<counts[3]>> |

    What is the **relative frequency** of "<<k * width>> to under <<(k + 1) * width>>"? Give a decimal, to 2 places or more.
  answer: <<counts[k] / total>>
  tolerance: 0.0051
  mistakes:
    - answer: <<counts[k]>>
      feedback: That is the frequency. The relative frequency is its share of the total.
    - answer: <<counts[k] / 100>>
      feedback: Dividing by 100 works only when there are 100 values. How many are there here?
    - answer: 0.25
      feedback: It is one bin of four, but the bins hold different numbers of values.
  hints:
    - A relative frequency is the share of all the values that fall in the bin.
    - type: number
      prompt: How many values are there altogether?
      answer: <<total>>
  solution: >-
    The total is $<<join(counts, ' + ')>> = <<total>>$, so the relative frequency is
    $<<counts[k]>> / <<total>> = <<counts[k] / total>>$.

- id: histograms-shape
  type: choice
  cases:
    - {shape: symmetric with one peak, base: [1, 5, 12, 19, 19, 12, 5, 1], why: The bars fall away evenly on both sides of one peak.}
    - {shape: skewed right, base: [12, 21, 15, 9, 5, 3, 2, 1], why: The tail points towards the high values.}
    - {shape: skewed left, base: [1, 2, 3, 5, 9, 15, 21, 12], why: The tail points towards the low values.}
    - {shape: bimodal, base: [5, 18, 10, 2, 3, 12, 21, 7], why: There are two peaks with a clear dip between them.}
  variables:
    counts: "[b + integer(0, 1 if b < 6 else 3) for b in base]"
    width: pick([2, 5, 10])
    edges: "[width * i for i in range(2, 11)]"
  prompt: Which description fits this histogram best?
  plot:
    kind: histogram
    edges: edges
    counts: counts
    x_label: Value
    y_label: Frequency
    alt: A histogram whose bars, from left to right, have heights <<counts>>
  options:
    - text: Symmetric, one peak
      correct: <<shape == 'symmetric with one peak'>>
      feedback: That shape has a single peak in the middle, and its two sides roughly mirror each other.
    - text: Skewed right
      correct: <<shape == 'skewed right'>>
      feedback: Skew is named after the tail. Skewed right means one peak, and a long low tail on the right.
    - text: Skewed left
      correct: <<shape == 'skewed left'>>
      feedback: Skew is named after the tail. Skewed left means one peak, and a long low tail on the left.
    - text: Bimodal
      correct: <<shape == 'bimodal'>>
      feedback: Bimodal means two separate peaks, with a clear dip between them.
  hints:
    - First count the clear peaks, ignoring small bumps.
    - If there is one peak, does either side trail off much further than the other? That side names the skew.
  solution: <<why>> The histogram is **<<shape>>**.

- id: histograms-missing
  type: number
  cases:
    - {things: runners, head: Time (minutes), start: 20, width: 5}
    - {things: customers, head: Age (years), start: 20, width: 15}
    - {things: plants, head: Height (cm), start: 10, width: 10}
  variables:
    total: pick([40, 60, 80, 120, 200])
    parts: "[5 * integer(2, 9), 5 * integer(2, 9)]"
    rest: 100 - sum(parts)
  where:
    - rest >= 15 and rest != 50
  prompt: |
    This table describes <<total>> <<things>>. One entry is missing.

    | <<head>> | Relative frequency |
    |---|---|
    | <<start>> to under <<start + width>> | <<fixed(parts[0] / 100, 2)>> |
    | <<start + width>> to under <<start + 2 * width>> | ? |
    | <<start + 2 * width>> to under <<start + 3 * width>> | <<fixed(parts[1] / 100, 2)>> |

    **How many** <<things>> are in the middle bin?
  answer: <<total * rest / 100>>
  mistakes:
    - answer: <<rest / 100>>
      feedback: That is the missing relative frequency. Now turn that share into a number of <<things>>.
    - answer: <<rest>>
      feedback: That would be the count out of 100, but there are <<total>> <<things>>.
    - answer: <<total * sum(parts) / 100>>
      feedback: That is how many are in the other two bins.
  hints:
    - All the relative frequencies add up to 1.
    - type: number
      prompt: What is the missing relative frequency?
      answer: <<rest / 100>>
    - Multiply that share by the number of <<things>>.
  solution: >-
    The missing share is $1 - <<parts[0] / 100>> - <<parts[1] / 100>> = <<rest / 100>>$, and
    $<<rest / 100>> \times <<total>> = <<total * rest / 100>>$ <<things>>.

- id: histograms-claims
  type: multiple
  variables:
    counts: distinct(1, 9, 4)
    total: sum(counts)
    said_total: pick([total, max(counts)])
    said_under: pick([counts[0] + counts[1], counts[1]])
    said_bin: pick([i for i in range(4) if counts[i] >= sorted(counts)[2]])
  where:
    - said_total == total or said_under != counts[1] or counts[said_bin] == max(counts)
  prompt: The histogram shows how long some customers waited. Select **every** statement that it shows to be true.
  plot:
    kind: histogram
    edges: "[0, 5, 10, 15, 20]"
    counts: counts
    x_label: Wait (minutes)
    y_label: Customers
    alt: A histogram with bin edges 0, 5, 10, 15, 20 and bar heights <<counts>>
  options:
    - text: There were <<said_total>> customers in all
      correct: <<said_total == total>>
      feedback: The total is the sum of the heights of all the bars.
    - text: The number who waited under 10 minutes is <<said_under>>
      correct: <<said_under != counts[1]>>
      feedback: '"Under 10" covers every bar to the left of 10.'
    - text: The most common bin is <<5 * said_bin>> to under <<5 * said_bin + 5>>
      correct: <<counts[said_bin] == max(counts)>>
      feedback: The most common bin has the tallest bar.
    - text: The longest wait was exactly 19 minutes
      feedback: A histogram hides exact values. The longest wait could be anywhere in the last bin.
  hints:
    - Write down the height of each bar, then test the statements one at a time.
    - A histogram tells you how many values are in each bin, but not where in the bin they lie.
  solution: >-
    The heights are <<counts>>. So there were <<total>> customers, and <<counts[0] + counts[1]>> waited under 10
    minutes. The tallest bar starts at <<[5 * i for i in range(4) if counts[i] == max(counts)][0]>> minutes. The longest
    wait is somewhere from 15 to under 20, but the histogram can't say where.

- id: histograms-puzzle
  type: number
  prompt: Nobody has told you the pass mark, but the histogram gives it away. What is it?
  plot:
    kind: histogram
    edges: "[20, 25, 30, 35, 40, 45, 50, 55, 60, 65, 70, 75, 80]"
    counts: "[20, 60, 130, 240, 50, 800, 560, 540, 430, 280, 140, 50]"
    x_label: Mark
    y_label: Students
    alt: Bins of width 5 from 20 to 80, with heights 20, 60, 130, 240, 50, 800, 560, 540, 430, 280, 140 and 50
  answer: 45
  mistakes:
    - answer: 40
      feedback: Hardly anyone got 40 to 44. Would a kind teacher move a student out of a pass, or into one?
    - answer: 50
      feedback: That is a common pass mark, but look at exactly where the hole ends and the spike begins.
  hints:
    - Imagine marking an essay that falls one mark short of passing. What would you be tempted to do?
  solution: >-
    It is **45**. There is a hole just below 45 and a spike just above it, because teachers found an extra mark or two
    for students who had nearly passed. No single essay would show this, but the shape does.

- id: histograms-sub-lead
  role: lead
  depth: sub
  type: number
  prompt: Each bar's height counts people. How many people took between 10 and 20 minutes?
  plot:
    kind: histogram
    edges: "[0, 10, 20, 30]"
    counts: "[2, 6, 3]"
    x_label: Minutes
    y_label: People
    alt: Bars for 0 to 10, 10 to 20 and 20 to 30 minutes, with heights 2, 6 and 3
  answer: 6
  hints:
    - Find the bar that stands between 10 and 20, then look across from its top.
  solution: The bar between 10 and 20 reaches up to 6, so it stands for 6 people.

- id: histograms-sub
  depth: sub
  type: number
  variables:
    counts: distinct(1, 8, 4)
    k: integer(0, 3)
  prompt: How many journeys took <<10 * k>> to under <<10 * k + 10>> minutes?
  plot:
    kind: histogram
    edges: "[0, 10, 20, 30, 40]"
    counts: counts
    x_label: Minutes
    y_label: Journeys
    alt: A histogram with bin edges 0, 10, 20, 30, 40 and bar heights <<counts>>
  answer: <<counts[k]>>
  mistakes:
    - answer: <<sum(counts)>>
      feedback: That is all the journeys. You need only one bar.
  hints:
    - Find the bar between <<10 * k>> and <<10 * k + 10>>, then look across from its top.
  solution: The bar from <<10 * k>> to <<10 * k + 10>> has height **<<counts[k]>>**.

- id: histograms-auxiliary-lead
  role: lead
  depth: auxiliary
  type: choice
  prompt: A cinema has one ticket for "under 16" and another for "16 and over". Which do you need on your 16th birthday?
  options:
    - text: 16 and over
      correct: true
    - text: Under 16
      feedback: '"Under 16" means less than 16. Is 16 less than 16?'
    - text: Either will do
      feedback: The groups are worded so that nobody is in both.
  hints:
    - Is 16 less than 16?
  solution: A person of exactly 16 belongs to the group that *starts* at 16. Everyone fits just one group.

- id: histograms-auxiliary
  depth: auxiliary
  type: choice
  variables:
    low: 10 * integer(2, 7)
    x: low + pick([0, 0, 3, 6, 9])
  prompt: Which group does an age of <<x>> belong to?
  shuffle: false
  options:
    - text: <<low - 10>> to under <<low>>
      feedback: That group stops just before <<low>>.
    - text: <<low>> to under <<low + 10>>
      correct: true
    - text: <<low + 10>> to under <<low + 20>>
      feedback: That group doesn't start until <<low + 10>>.
  hints:
    - A group includes its first number, but not its last.
  solution: <<x>> is at least <<low>> and less than <<low + 10>>, so it is in "<<low>> to under <<low + 10>>".

- id: histograms-supplementary
  depth: supplementary
  type: number
  variables:
    counts: distinct(2, 7, 3)
    k: integer(0, 2)
  prompt: |
    Each ■ is one person.

    | Walk | The line |
    |---|---|
    | Short | <<join(['■' for i in range(counts[0])], ' ')>> |
    | Medium | <<join(['■' for i in range(counts[1])], ' ')>> |
    | Long | <<join(['■' for i in range(counts[2])], ' ')>> |

    What is the frequency of **<<['Short', 'Medium', 'Long'][k]>>**?
  answer: <<counts[k]>>
  mistakes:
    - answer: <<sum(counts)>>
      feedback: That is everyone. Count just the one line.
  hints:
    - Frequency means "how many". Count the squares in that line.
  solution: That line has <<counts[k]>> people in it, so its frequency is <<counts[k]>>.

- id: histograms-why
  type: explain
  prompt: >-
    Two classes, one of 20 students and one of 200, take the same test. Why is relative frequency better than frequency
    for comparing their histograms?
  answer:
    - The classes are different sizes, so you need proportions to compare them.
    - Percentages put both classes on the same scale.
    - The bigger class would have taller bars just because it has more students.
    - Dividing by the total number of students removes the effect of class size.
    - It turns the counts into percentages of each class.
    - The classes are different sizes, so raw counts cannot be compared.
  mistakes:
    - answer: It shows the exact score of every student.
      feedback: Both kinds of histogram hide the exact values. What do you divide by to get a relative frequency?
    - answer: It changes the shape of the distribution, making it symmetric and removing outliers.
      feedback: Every bar is divided by the same number, so the shape stays. What does change?
    - answer: It shows the average score of each class.
      feedback: A histogram shows no average. What do you divide by to get a relative frequency?
  hints:
    - Ten students score in the top bin in each class. Is that equally impressive in both?
  solution: >-
    Ten students are 50% of the small class, but only 5% of the large one. Relative frequencies add up to 1 in both.
