- id: sampling-distributions-lead
  role: lead
  type: choice
  prompt: Adults in a city are 170 cm tall on average. Which is more likely?
  shuffle: false
  options:
    - text: One adult, picked at random, is over 180 cm
      correct: true
    - text: 25 adults, picked at random, average over 180 cm
      feedback: The group will probably include someone tall. But what do the other 24 do to its average?
    - text: The two are equally likely
      feedback: You often see one person over 180 cm. How often do you see a whole busload that averages as much?
  hints:
    - In a random group, what happens to the average when some are tall and some are short?
  solution: >-
    One tall person is common. For a group to average over 180 cm, most of it would have to be tall, but in a random
    group the tall and the short cancel out. Means vary less than individuals do.

- id: sampling-distributions-lead-root
  role: lead
  depth: sub
  type: choice
  prompt: You want to know the mean weight of the fish in a lake. Which would improve your estimate more?
  shuffle: false
  options:
    - text: Weighing 11 fish instead of 1
      correct: true
    - text: Weighing 1,010 fish instead of 1,000
      feedback: With 1,000 fish weighed already, how far could 10 more move the mean?
    - text: Both help equally
      feedback: Both add 10 fish. But in which case is your estimate shaky to begin with?
  hints:
    - Think how much 10 extra fish could change the mean in each case.
  solution: Going from 1 fish to 11 helps enormously, and 10 more on top of 1,000 hardly matter. Each extra value helps less than the one before.

- id: sampling-distributions-lead-estimates
  role: lead
  depth: auxiliary
  type: true_false
  prompt: Two people each take a careful random sample of 20 pupils from one school, and get different mean heights. True or false? One of them must have made a mistake.
  answer: false
  mistakes:
    - answer: true
      feedback: Did they measure the same 20 pupils?
  hints:
    - Think about who ends up in each sample.
  solution: False. They measured different pupils, so their means differ, although the school has only one true mean.

- id: sampling-distributions-se-mean
  type: number
  cases:
    - {things: Commuting times in a city, unit: minutes, means: [32, 38, 44], sds: [12, 14, 15, 18]}
    - {things: Weights of potatoes from a farm, unit: g, means: [170, 190, 210], sds: [30, 35, 42, 48]}
    - {things: Heights of adults in a town, unit: cm, means: [168, 171], sds: [8, 9, 10]}
  variables:
    mu: pick(means)
    sigma: pick(sds)
    n: pick([16, 25, 36, 40, 50, 64, 100])
    se: sigma / sqrt(n)
  prompt: >-
    <<things>> have mean <<mu>> <<unit>> and standard deviation <<sigma>> <<unit>>. What is the standard error of the mean
    of a random sample of <<n>>? Give 2 decimal places.
  answer: <<se>>
  unit: <<unit>>
  tolerance: 0.015
  mistakes:
    - answer: <<sigma / n>>
      feedback: You divided by the sample size. Divide by its square root.
    - answer: <<sigma>>
      feedback: That is how much individuals vary. Means of <<n>> vary less.
    - answer: <<mu / sqrt(n)>>
      feedback: The standard error comes from the standard deviation, not from the mean.
  hints:
    - The standard error of a mean is $\sigma / \sqrt{n}$.
    - type: number
      prompt: What is $\sqrt{<<n>>}$? Give 2 decimal places if it is not whole.
      answer: <<sqrt(n)>>
      tolerance: 0.01
  solution: >-
    $SE = <<sigma>> / \sqrt{<<n>>} \approx <<fixed(se, 2)>>$ <<unit>>. The mean of such a sample typically lands about
    that far from <<mu>> <<unit>>.

- id: sampling-distributions-se-proportion
  type: number
  cases:
    - {group: "a city's households", trait: own a bicycle}
    - {group: "a university's students", trait: have a part-time job}
    - {group: "a shop's customers", trait: pay by phone}
  variables:
    p: pick([0.2, 0.25, 0.3, 0.35, 0.4, 0.6, 0.7])
    n: pick([50, 80, 100, 150, 200, 400])
    se: sqrt(p * (1 - p) / n)
  prompt: >-
    Of <<group>>, <<100 * p>>% <<trait>>. You take a random sample of <<n>>. What is the standard error of the sample
    proportion? Give a decimal, to 3 places.
  answer: <<se>>
  tolerance: 0.0007
  mistakes:
    - answer: <<se**2>>
      feedback: One step is missing. Take the square root.
    - answer: <<sqrt(p * (1 - p)) / n>>
      feedback: The sample size belongs under the square root too.
    - answer: <<sqrt(n * p * (1 - p))>>
      feedback: That is the spread of the count. For the proportion, divide by $n$ under the root.
  hints:
    - For a proportion, $SE = \sqrt{p(1-p)/n}$, with $p$ written as a decimal.
    - type: number
      prompt: What is $p(1-p)$?
      answer: <<p * (1 - p)>>
      tolerance: 0.001
  solution: >-
    $SE = \sqrt{\frac{<<p>> \times <<1 - p>>}{<<n>>}} \approx <<fixed(se, 3)>>$. So samples typically miss the true
    <<100 * p>>% by about <<fixed(100 * se, 1)>> percentage points.

- id: sampling-distributions-probability
  type: number
  also_tests: [normal]
  cases:
    - {things: Parcels at a depot have mean weight, unit: g, means: [640, 720, 850], scale: 20}
    - {things: Calls to a help line have mean length, unit: seconds, means: [240, 300, 330], scale: 10}
    - {things: Visits to a museum have mean length, unit: minutes, means: [95, 110, 120], scale: 4}
  variables:
    mu: pick(means)
    root: pick([6, 7, 8, 10])
    n: root**2
    sigma: scale * root
    x: mu + pick([-1, 1]) * integer(ceil(0.6 * scale), floor(2.3 * scale))
    z: (x - mu) / scale
    side: pick(["above", "below"])
    key: 1 - normal_cdf(z) if side == "above" else normal_cdf(z)
    slip: round((x - mu) / sigma, 2)
    rows: sorted([z, -z, slip, z + pick([-0.3, 0.3])])
  prompt: |
    <<things>> <<mu>> <<unit>> and standard deviation <<sigma>> <<unit>>. What is the probability that the **mean** of a random sample of <<n>> is <<side>> <<x>> <<unit>>? Give 3 or 4 decimal places.

    | $z$ | Area to the left |
    |---|---|
    | $<<fixed(rows[0], 2)>>$ | <<fixed(normal_cdf(rows[0]), 4)>> |
    | $<<fixed(rows[1], 2)>>$ | <<fixed(normal_cdf(rows[1]), 4)>> |
    | $<<fixed(rows[2], 2)>>$ | <<fixed(normal_cdf(rows[2]), 4)>> |
    | $<<fixed(rows[3], 2)>>$ | <<fixed(normal_cdf(rows[3]), 4)>> |
  answer: <<key>>
  tolerance: 0.001
  mistakes:
    - answer: <<1 - normal_cdf(slip) if side == "above" else normal_cdf(slip)>>
      feedback: You divided by $\sigma$, as for a single value. A mean of <<n>> varies less, so use the standard error.
    - answer: <<1 - key>>
      feedback: That is the area on the other side of <<x>>. Should your answer be more or less than half?
  hints:
    - type: number
      prompt: What is the standard error of the mean?
      answer: <<scale>>
    - type: number
      prompt: How many standard errors is <<x>> from <<mu>>? Give it as a z-score, with its sign.
      answer: <<z>>
      tolerance: 0.005
    - The table gives the area to the left. You want the area <<side>> your $z$.
  solution: >-
    With $n = <<n>>$ the mean is close to normal, with $SE = <<sigma>> / \sqrt{<<n>>} = <<scale>>$. So
    $z = \frac{<<x>> - <<mu>>}{<<scale>>} = <<z>>$, and the area <<side>> it is
    <<"$1 - " + fixed(normal_cdf(z), 4) + "$, or " if side == "above" else "">>**<<fixed(key, 4)>>**.

- id: sampling-distributions-sample-size
  type: number
  variables:
    n: pick([10, 15, 20, 25, 30, 40, 50])
    factor: integer(2, 5)
    target: pick([0.5, 1, 1.5, 2, 3])
    se: target * factor
  prompt: >-
    With random samples of <<n>>, the standard error of a mean is <<se>>. What sample size would bring the standard
    error down to <<target>>?
  answer: <<n * factor**2>>
  mistakes:
    - answer: <<n * factor>>
      feedback: That sample is <<factor>> times as large, which divides the standard error by only $\sqrt{<<factor>>}$.
    - answer: <<n / factor>>
      feedback: A smaller sample would make the standard error larger.
  hints:
    - type: number
      prompt: By what number must the standard error be divided?
      answer: <<factor>>
    - In $\sigma / \sqrt{n}$, it is the root of $n$ that has to grow by that factor.
  solution: >-
    The standard error must be divided by <<factor>>, so $\sqrt{n}$ must be multiplied by <<factor>>, and $n$ by
    $<<factor>>^2 = <<factor**2>>$. That is $<<n>> \times <<factor**2>> = <<n * factor**2>>$.

- id: sampling-distributions-shape
  type: choice
  cases:
    - {things: Lengths of phone calls, unit: minutes, mu: 12, sds: [10, 12]}
    - {things: Bills at a supermarket, unit: euros, mu: 35, sds: [24, 30]}
    - {things: Distances driven per day, unit: km, mu: 45, sds: [30, 36, 40]}
  variables:
    sigma: pick(sds)
    n: pick([64, 100, 400])
    se: sigma / sqrt(n)
    means_asked: pick([1, 1, 0])
  prompt: >-
    <<things>> are skewed to the right, with mean <<mu>> <<unit>> and standard deviation (SD) <<sigma>> <<unit>>.
    <<"You take many random samples of " + fixed(n, 0) + ", and draw a histogram of the **sample means**." if means_asked == 1
    else "You take one random sample of " + fixed(n, 0) + ", and draw a histogram of the **individual values** in it.">>
    What will it look like?
  options:
    - text: Roughly normal, with SD near <<se>>
      correct: <<means_asked == 1>>
      feedback: <<"" if means_asked == 1 else "That describes the means of many samples. Nothing is being averaged here.">>
    - text: Clearly skewed, with SD near <<sigma>>
      correct: <<means_asked == 0>>
      feedback: <<"" if means_asked == 0 else "That describes individual values. Averaging changes both the shape and the spread.">>
    - text: Roughly normal, with SD near <<sigma>>
      feedback: <<"Do means vary as much as individual values do?" if means_asked == 1 else "A large sample does not make the values themselves normal.">>
    - text: Clearly skewed, with SD near <<se>>
      feedback: <<"What does the central limit theorem say about the shape?" if means_asked == 1 else "The standard error is the spread of means, not of individual values.">>
  hints:
    - Ask what one entry in the histogram is. Is it a single value, or a mean of many?
    - A sample resembles its population. The central limit theorem and $\sigma / \sqrt{n}$ are about means.
  solution: >-
    The individual values in a sample resemble the population: skewed, with SD near <<sigma>>. Means of <<n>> values are
    roughly normal, with SD $<<sigma>> / \sqrt{<<n>>} = <<se>>$. This histogram shows
    **<<"means" if means_asked == 1 else "individual values">>**.

- id: sampling-distributions-claims
  type: true_false
  cases:
    - {claim: "With larger random samples, the sample means cluster more tightly round the population mean.", truth: 1, nudge: "What happens to $\\sigma / \\sqrt{n}$ as $n$ grows?", why: "The standard error, $\\sigma / \\sqrt{n}$, shrinks as $n$ grows."}
    - {claim: "With a larger random sample, the individual values in it are much less spread out.", truth: 0, nudge: "Does measuring more apples make the apples more alike?", why: "Individuals vary by about $\\sigma$ in a sample of any size. It is the means that vary less."}
    - {claim: "Doubling the sample size halves the standard error.", truth: 0, nudge: "The sample size sits under a square root.", why: "Doubling $n$ divides the standard error by $\\sqrt{2} \\approx 1.41$. Halving it takes four times the sample."}
    - {claim: "If the population is normal, the sample mean is normal even for samples of 4.", truth: 1, nudge: "A large sample is needed to wash out skew. Is there any here?", why: "Means from a normal population are normal for every $n$."}
    - {claim: "Means of random samples of 3 from a strongly skewed population are close to normal.", truth: 0, nudge: "What does the central limit theorem ask of the sample size?", why: "Three values are too few to wash out a strong skew."}
    - {claim: "The sampling distribution of the mean is centred on the population mean even when the random samples are small.", truth: 1, nudge: "Small samples miss by more. But do they miss in one direction?", why: "Its centre is $\\mu$ for every $n$. Small samples just scatter more widely round it."}
    - {claim: "The mean of a random sample of 1,000 will equal the population mean exactly.", truth: 0, nudge: "Is $\\sigma / \\sqrt{1000}$ zero?", why: "The standard error is small but not zero, so expect a near miss."}
    - {claim: "For the same sample size, a more varied population gives more varied sample means.", truth: 1, nudge: "Where does $\\sigma$ appear in the standard error?", why: "The standard error, $\\sigma / \\sqrt{n}$, grows in step with $\\sigma$."}
  prompt: True or false? <<claim>>
  answer: <<truth == 1>>
  mistakes:
    - answer: <<truth == 0>>
      feedback: <<nudge>>
  hints:
    - Is the claim about individual values or about sample means? About centre, spread or shape?
    - <<nudge>>
  solution: <<"True" if truth == 1 else "False">>. <<why>>

- id: sampling-distributions-formula
  type: expression
  cases:
    - {things: Reaction times, unit: ms, means: [250, 280, 310], sds: [30, 35, 40, 45]}
    - {things: Weights of melons, unit: g, means: [1200, 1500], sds: [120, 150, 180, 200]}
    - {things: Heights of seedlings, unit: mm, means: [60, 75, 90], sds: [7, 11, 12, 14]}
  variables:
    mu: pick(means)
    sigma: pick(sds)
  prompt: >-
    <<things>> have mean <<mu>> <<unit>> and standard deviation <<sigma>> <<unit>>. You have not yet chosen the sample
    size $n$. Write the standard error of the sample mean as a formula in $n$. Type a square root as `sqrt(...)`.
  answer: <<sigma>>/sqrt(n)
  mistakes:
    - answer: <<sigma>>/n
      feedback: That shrinks too fast. Four times the sample should only halve the standard error.
    - answer: <<sigma>> sqrt(n)
      feedback: That grows with $n$, but larger samples give steadier means.
    - answer: <<mu>>/sqrt(n)
      feedback: The standard error comes from the standard deviation, not from the mean.
  hints:
    - With $n = 1$, the formula should give the spread of single values.
    - With $n = 4$ it should give half as much, and with $n = 9$ a third.
  solution: The standard error is $\sigma / \sqrt{n}$, which here is $<<sigma>> / \sqrt{n}$. The mean plays no part.

- id: sampling-distributions-divide
  depth: sub
  type: number
  variables:
    root: pick([2, 3, 4, 5, 10])
    se: integer(2, 8)
    n: root**2
    sigma: se * root
  prompt: Single values have standard deviation <<sigma>>. What is the standard error of the mean of <<n>> of them?
  answer: <<se>>
  mistakes:
    - answer: <<sigma / n>>
      feedback: Take the square root of <<n>> before you divide.
  hints:
    - Find $\sqrt{<<n>>}$, then divide <<sigma>> by it.
  solution: $\sqrt{<<n>>} = <<root>>$, and $<<sigma>> \div <<root>> = <<se>>$.

- id: sampling-distributions-which-number
  depth: auxiliary
  type: text
  cases:
    - {things: pupils in a school, measure: height}
    - {things: trees in a wood, measure: age}
    - {things: fish in a lake, measure: weight}
    - {things: flats in a town, measure: rent}
  variables:
    whole: integer(0, 1)
    n: pick([20, 30, 40, 50])
  prompt: >-
    You are studying the <<things>>. Is the mean <<measure>> of
    <<"all of them" if whole == 1 else "a random " + fixed(n, 0) + " of them">> a *parameter* or a *statistic*?
  answer: <<"parameter" if whole == 1 else "statistic">>
  mistakes:
    - answer: <<"statistic" if whole == 1 else "parameter">>
      feedback: Would this number change if you drew a new sample?
  hints:
    - A parameter describes the population. A statistic comes from a sample.
  solution: >-
    <<"It describes the whole population and is fixed, so it is a parameter." if whole == 1
    else "It comes from a sample and would change with a new one, so it is a statistic.">>

- id: sampling-distributions-handful
  depth: supplementary
  type: choice
  variables:
    percent: pick([30, 40, 50, 60])
    colour: pick(["green", "yellow", "orange"])
    small: integer(4, 8)
    medium: pick([15, 20, 25])
    large: pick([150, 200, 300])
  prompt: In a huge jar, <<percent>>% of the sweets are <<colour>>. In which scoop is the share of <<colour>> sweets most likely to be close to <<percent>>%?
  options:
    - text: A scoop of <<large>>
      correct: true
    - text: A scoop of <<medium>>
      feedback: A few lucky sweets can still push that share quite far.
    - text: A scoop of <<small>>
      feedback: In so small a scoop, one sweet changes the share a lot.
    - text: It makes no difference
      feedback: Think of a scoop of just two sweets. How far off could it be?
  hints:
    - In which scoop does one odd sweet matter least?
  solution: The scoop of <<large>>. A few lucky sweets hardly matter in big samples, so they stay closest to the truth.

- id: sampling-distributions-puzzle
  type: choice
  prompt: Which schools would you then expect to find in the **bottom** 20?
  options:
    - text: Mostly very small ones
      correct: true
    - text: Mostly very large ones
      feedback: That would make size matter. How far can the mean of 2,000 random pupils stray from the national mean?
    - text: Mostly middle-sized ones
      feedback: To come last, a school needs a mean far from the national one. Whose means stray furthest?
    - text: An even mix of all sizes
      feedback: Every size has the same expected mean. Does every size have the same standard error?
  hints:
    - Compare $\sigma / \sqrt{n}$ for a school of 20 and a school of 2,000.
  solution: >-
    Small ones again! The mean of 20 pupils has ten times the standard error of the mean of 2,000, so small schools
    crowd both ends of the ranking by luck alone. Before you copy the winners, look at the losers.

- id: sampling-distributions-why
  type: explain
  prompt: Why do the means of large random samples vary less than individual values do?
  answer:
    - High and low values tend to cancel out when they are averaged.
    - An extreme value is balanced out by the many others in the average.
    - The standard error is sigma divided by the square root of n, so it gets smaller as n grows.
    - One outlier has little effect on the mean of many values.
    - The high and low values cancel out.
    - The extreme values get averaged out.
    - The standard deviation is divided by the square root of n.
  mistakes:
    - answer: The population itself becomes less spread out when you take a bigger sample.
      feedback: Sampling does not change the population. What happens inside one sample when you average it?
    - answer: Large samples do not contain outliers.
      feedback: A large sample is more likely to hold one. What happens to it when you average?
    - answer: The sample mean always equals the population mean.
      feedback: It still varies from sample to sample. What happens to one extreme value when you average?
  hints:
    - One very heavy apple is not rare. What would it take for the mean of 25 apples to be very heavy?
  solution: >-
    For a mean to be extreme, most of the sample must be extreme in the same direction, and that is rare. So $SE =
    \sigma/\sqrt{n}$.
