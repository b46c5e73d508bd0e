- id: normal-lead
  role: lead
  type: choice
  prompt: >-
    You score 70 in both history and chemistry, and both classes average 60. In history, most marks lie between 55 and
    65. In chemistry, most lie between 40 and 80. In which subject do you stand out more?
  shuffle: false
  options:
    - text: History
      correct: true
    - text: Chemistry
      feedback: In chemistry, 70 is inside the range where most marks lie. Is that so in history?
    - text: Equally in both
      feedback: You are 10 marks above average in both. But how many classmates get that far in each subject?
  hints:
    - In which class would more people have beaten you?
  solution: >-
    History. Its marks are tightly packed, so 10 above average is rare there, while in chemistry it is ordinary. A
    distance from the mean tells you something only when you compare it with the spread.

- id: normal-lead-steps
  role: lead
  depth: sub
  type: number
  prompt: You stand at 50 on a number line, and each of your steps is 4 long. How many steps take you to 62?
  answer: 3
  mistakes:
    - answer: 12
      feedback: That is the distance. How many steps of 4 cover it?
    - answer: 15.5
      feedback: You start from 50, not from 0.
  hints:
    - Find the distance first.
  solution: The distance is $62 - 50 = 12$, and $12 \div 4 = 3$ steps. A z-score counts steps in just this way.

- id: normal-lead-area
  role: lead
  depth: auxiliary
  type: number
  prompt: Seeds are scattered evenly over a field. A fence cuts off 30% of the field's area. What percentage of the seeds lie on the other side of the fence?
  answer: 70
  unit: "%"
  mistakes:
    - answer: 30
      feedback: That many lie in the part that is cut off. What about the rest?
  hints:
    - The two parts together hold all of the seeds.
  solution: The other side has 70% of the area, so it gets about 70% of the seeds. Area can stand for a share.

- id: normal-z-score
  type: number
  also_tests: [standard-deviation]
  cases:
    - {things: Journey times on a bus route, one: a journey, unit: minutes, means: [35, 42, 48], sds: [4, 5, 6]}
    - {things: Marks in an exam, one: a result, unit: marks, means: [58, 62, 66], sds: [8, 10, 12]}
    - {things: Birth weights of lambs, one: a lamb, unit: g, means: [4200, 4500], sds: [400, 500]}
    - {things: Heights of sunflowers, one: a sunflower, unit: cm, means: [180, 210, 240], sds: [15, 20, 25]}
  variables:
    mu: pick(means)
    sigma: pick(sds)
    x: mu + round(sigma * pick([-1, 1]) * integer(4, 26) / 10)
    z: (x - mu) / sigma
  prompt: >-
    <<things>> have mean <<mu>> <<unit>> and standard deviation <<sigma>> <<unit>>. What is the z-score of <<one>> of
    <<x>> <<unit>>? Give 2 decimal places.
  answer: <<z>>
  tolerance: 0.01
  mistakes:
    - answer: <<-z>>
      feedback: Check the sign. Is <<x>> above or below the mean?
    - answer: <<x - mu>>
      feedback: That is the distance in the original units. How many standard deviations is it?
    - answer: <<x / sigma>>
      feedback: Subtract the mean before you divide.
  hints:
    - A z-score says how many standard deviations a value lies from the mean.
    - type: number
      prompt: What is the value minus the mean?
      answer: <<x - mu>>
  solution: >-
    $z = \frac{<<x>> - <<mu>>}{<<sigma>>} <<"=" if abs(z - round(z, 2)) < 0.000001 else "≈">> <<fixed(z, 2)>>$. The value lies
    <<fixed(abs(z), 2)>> standard deviations <<"above" if z > 0 else "below">> the mean.

- id: normal-compare
  type: choice
  variables:
    names: shuffled(["Biology", "French", "Geography", "Music", "Physics", "History"])[:4]
    mus: distinct(48, 72, 4)
    sds: shuffled([4, 6, 8, 12])
    zs: shuffled([0.5, 1, 1.5, 2])
    xs: "[mus[i] + zs[i] * sds[i] for i in range(4)]"
    best: "[i for i in range(4) if zs[i] == 2][0]"
    rest: "[i for i in range(4) if i != best]"
  where:
    - xs[best] < max(xs)
    - 2 * sds[best] < max([zs[i] * sds[i] for i in rest])
  prompt: |
    Here are your marks in four tests, with each class's mean and standard deviation (SD).

    | Test | You | Mean | SD |
    |---|---|---|---|
    | <<names[0]>> | <<xs[0]>> | <<mus[0]>> | <<sds[0]>> |
    | <<names[1]>> | <<xs[1]>> | <<mus[1]>> | <<sds[1]>> |
    | <<names[2]>> | <<xs[2]>> | <<mus[2]>> | <<sds[2]>> |
    | <<names[3]>> | <<xs[3]>> | <<mus[3]>> | <<sds[3]>> |

    Allowing for each test's mean and spread, where did you do best?
  options:
    - text: <<names[best]>>
      correct: true
    - text: <<names[rest[0]]>>
      feedback: There your z-score is <<zs[rest[0]]>>. Another test has a higher one.
    - text: <<names[rest[1]]>>
      feedback: There your z-score is <<zs[rest[1]]>>. Another test has a higher one.
    - text: <<names[rest[2]]>>
      feedback: There your z-score is <<zs[rest[2]]>>. Another test has a higher one.
  hints:
    - Neither the highest mark nor the biggest lead settles it, because the spreads differ.
    - For each row, subtract the mean from your mark and divide by the SD.
  solution: >-
    Your z-scores are <<join([names[i] + " " + fixed(zs[i], 1) for i in range(4)], ", ")>>. The highest is in
    **<<names[best]>>**, where $z = \frac{<<xs[best]>> - <<mus[best]>>}{<<sds[best]>>} = 2$.

- id: normal-rule
  type: number
  cases:
    - {a: -1, b: 2, share: 81.5, slip: 95, working: "Half of 68% lies on the left of the mean, and half of 95% on the right: $34 + 47.5$"}
    - {a: -2, b: 1, share: 81.5, slip: 95, working: "Half of 95% lies on the left of the mean, and half of 68% on the right: $47.5 + 34$"}
    - {a: 0, b: 2, share: 47.5, slip: 95, working: "That is the upper half of the middle 95%: $95 \\div 2$"}
    - {a: -1, b: 0, share: 34, slip: 68, working: "That is the lower half of the middle 68%: $68 \\div 2$"}
    - {a: 1, b: 2, share: 13.5, slip: 27, working: "Take the middle 68% from the middle 95%, and keep one side: $(95 - 68) \\div 2$"}
    - {a: -2, b: -1, share: 13.5, slip: 27, working: "Take the middle 68% from the middle 95%, and keep one side: $(95 - 68) \\div 2$"}
    - {a: -3, b: 0, share: 49.85, slip: 99.7, working: "That is the lower half of the middle 99.7%: $99.7 \\div 2$"}
  variables:
    mu: pick([400, 450, 500, 750, 800])
    sigma: pick([5, 8, 10, 12, 15])
    low: mu + a * sigma
    high: mu + b * sigma
  prompt: >-
    A bakery's loaves have normally distributed weights, with mean <<mu>> g and standard deviation <<sigma>> g. By the
    68–95–99.7 rule, what percentage weigh between <<low>> g and <<high>> g? The nearest whole percent will do.
  plot: {kind: normal, mean: mu, sd: sigma, low: low, high: high, x_label: Weight (g), alt: "A normal curve centred on <<mu>>, shaded from <<low>> to <<high>>"}
  answer: <<share>>
  unit: "%"
  tolerance: 0.6
  mistakes:
    - answer: <<slip>>
      feedback: That share is spread equally over both sides of the mean. The shaded part is not.
  hints:
    - type: number
      prompt: What is the z-score of <<low>> g?
      answer: <<a>>
    - The bell is symmetric. From the mean out to 1, 2 or 3 standard deviations lies half of 68%, 95% or 99.7%.
  solution: The range runs from $z = <<a>>$ to $z = <<b>>$. <<working>>, or about **<<share>>%**.

- id: normal-tail
  type: number
  cases:
    - {things: Battery lives, one: battery lasts, unit: hours, means: [40, 50, 60], sds: [4, 5]}
    - {things: Egg weights, one: egg weighs, unit: g, means: [56, 60, 63], sds: [4, 5]}
    - {things: Delivery times, one: delivery takes, unit: minutes, means: [70, 85, 90], sds: [10, 20]}
  variables:
    mu: pick(means)
    sigma: pick(sds)
    x: mu + pick([-1, 1]) * integer(ceil(0.4 * sigma), floor(2.2 * sigma))
    z: (x - mu) / sigma
    side: pick(["more", "more", "less"])
    key: 1 - normal_cdf(z) if side == "more" else normal_cdf(z)
    rows: sorted([z, -z, z + pick([-0.3, 0.3]), -z + pick([-0.25, 0.25])])
  prompt: |
    <<things>> are normal, with mean <<mu>> <<unit>> and standard deviation <<sigma>> <<unit>>. What is the probability that a randomly chosen <<one>> **<<side>> than <<x>> <<unit>>**? Give 3 or 4 decimal places.

    | $z$ | Area to the left |
    |---|---|
    | $<<fixed(rows[0], 2)>>$ | <<fixed(normal_cdf(rows[0]), 4)>> |
    | $<<fixed(rows[1], 2)>>$ | <<fixed(normal_cdf(rows[1]), 4)>> |
    | $<<fixed(rows[2], 2)>>$ | <<fixed(normal_cdf(rows[2]), 4)>> |
    | $<<fixed(rows[3], 2)>>$ | <<fixed(normal_cdf(rows[3]), 4)>> |
  answer: <<key>>
  tolerance: 0.001
  mistakes:
    - answer: <<1 - key>>
      feedback: That is the area on the other side of <<x>>. Sketch the bell. Should your part be more or less than half?
    - answer: <<z>>
      feedback: That is the z-score. Now turn it into an area.
  hints:
    - type: number
      prompt: What is the z-score of <<x>>?
      answer: <<z>>
      tolerance: 0.005
    - The table gives the area to the left of $z$. Is "<<side>> than" to the left or to the right?
  solution: >-
    $z = \frac{<<x>> - <<mu>>}{<<sigma>>} = <<z>>$, and the area to its left is <<fixed(normal_cdf(z), 4)>>.
    <<"We want the right side, so take that from 1" if side == "more" else "The left side is the one we want">>:
    **<<fixed(key, 4)>>**.

- id: normal-between
  type: number
  cases:
    - {things: Trout in a lake have lengths, axis: Length, unit: cm, means: [32, 36, 40], sds: [4, 5]}
    - {things: Cups from a coffee machine have volumes, axis: Volume, unit: ml, means: [180, 200, 250], sds: [4, 5, 10]}
    - {things: Runners in a race have times, axis: Time, unit: minutes, means: [55, 58, 62], sds: [5, 10]}
  variables:
    mu: pick(means)
    sigma: pick(sds)
    low: mu + integer(-2 * sigma, sigma)
    high: integer(low + 3, mu + 2 * sigma)
    a: (low - mu) / sigma
    b: (high - mu) / sigma
    key: normal_cdf(b) - normal_cdf(a)
    rows: sorted([a, b, -a, b - a])
  where:
    - min([rows[i + 1] - rows[i] for i in range(3)]) > 0.01
    - b - a < 3.1
    - abs(key - 0.5) > 0.01
  prompt: |
    <<things>> that are normal, with mean <<mu>> <<unit>> and standard deviation <<sigma>> <<unit>>. What proportion lie **between <<low>> and <<high>> <<unit>>**? Give 3 or 4 decimal places.

    | $z$ | Area to the left |
    |---|---|
    | $<<fixed(rows[0], 2)>>$ | <<fixed(normal_cdf(rows[0]), 4)>> |
    | $<<fixed(rows[1], 2)>>$ | <<fixed(normal_cdf(rows[1]), 4)>> |
    | $<<fixed(rows[2], 2)>>$ | <<fixed(normal_cdf(rows[2]), 4)>> |
    | $<<fixed(rows[3], 2)>>$ | <<fixed(normal_cdf(rows[3]), 4)>> |
  plot: {kind: normal, mean: mu, sd: sigma, low: low, high: high, x_label: "<<axis>> (<<unit>>)", alt: "A normal curve centred on <<mu>>, shaded from <<low>> to <<high>>"}
  answer: <<key>>
  tolerance: 0.0015
  mistakes:
    - answer: <<normal_cdf(b)>>
      feedback: That is everything below <<high>>. It still includes the part below <<low>>.
    - answer: <<normal_cdf(b - a)>>
      feedback: Look up each z-score first, and subtract the areas, not the z-scores.
    - answer: <<1 - key>>
      feedback: That is the share outside the range.
  hints:
    - Find a z-score for each end, and look up both areas.
    - type: number
      prompt: What proportion lie below <<low>> <<unit>>? Give 4 decimal places.
      answer: <<normal_cdf(a)>>
      tolerance: 0.001
    - Take the area below <<low>> away from the area below <<high>>.
  solution: >-
    The ends have $z = \frac{<<low>> - <<mu>>}{<<sigma>>} = <<a>>$ and $z = \frac{<<high>> - <<mu>>}{<<sigma>>} = <<b>>$.
    Subtract their areas: $<<fixed(normal_cdf(b), 4)>> - <<fixed(normal_cdf(a), 4)>> =
    <<fixed(round(normal_cdf(b), 4) - round(normal_cdf(a), 4), 4)>>$.

- id: normal-cut-off
  type: number
  cases:
    - {things: Scores in an entrance test, what: score, top: highest, bottom: lowest, unit: points, means: [100, 120, 150], sds: [12, 15, 20]}
    - {things: Weights of peaches, what: weight, top: heaviest, bottom: lightest, unit: g, means: [130, 145, 160], sds: [10, 14, 18]}
    - {things: Heights of young trees, what: height, top: tallest, bottom: shortest, unit: cm, means: [110, 140, 175], sds: [12, 16, 20]}
  variables:
    mu: pick(means)
    sigma: pick(sds)
    percent: pick([5, 10, 20])
    side: pick([1, -1])
    left: 1 - percent / 100 if side == 1 else percent / 100
    z: normal_quantile(left)
  prompt: |
    <<things>> are normal, with mean <<mu>> <<unit>> and standard deviation <<sigma>> <<unit>>. What <<what>> separates the **<<top if side == 1 else bottom>> <<percent>>%** from the rest? Give 1 decimal place.

    | $z$ | Area to the left |
    |---|---|
    | $-1.645$ | 0.05 |
    | $-1.28$ | 0.10 |
    | $-0.84$ | 0.20 |
    | $0.84$ | 0.80 |
    | $1.28$ | 0.90 |
    | $1.645$ | 0.95 |
  answer: <<mu + z * sigma>>
  unit: <<unit>>
  tolerance: <<0.06 + 0.006 * sigma>>
  mistakes:
    - answer: <<mu - z * sigma>>
      feedback: That cuts off <<percent>>% at the other end. Should your answer be above or below the mean?
    - answer: <<mu + left * sigma>>
      feedback: You multiplied the standard deviation by the area. Use the $z$ that goes with that area.
  hints:
    - type: number
      prompt: What proportion of the values lie to the left of the cut-off? Give a decimal.
      answer: <<left>>
    - Read the $z$ beside that area, then use $x = \mu + z\sigma$.
  solution: >-
    The area to the left of the cut-off is <<fixed(left, 2)>>, so $z \approx <<round(z, 3 if percent == 5 else 2)>>$. Then
    $x = <<mu>> <<"+" if side == 1 else "-">> <<round(abs(z), 3 if percent == 5 else 2)>> \times <<sigma>> \approx
    <<fixed(mu + round(z, 3 if percent == 5 else 2) * sigma, 1)>>$ <<unit>>.

- id: normal-claims
  type: multiple
  variables:
    mu: pick([60, 70, 80, 90])
    sigma: pick([4, 5, 6, 8])
    k: integer(1, 2)
    sign: pick([-1, 1])
    truths: integers(0, 1, 4)
    gap: integer(3, 9)
  where:
    - 1 <= sum(truths) <= 3
  prompt: Waiting times at a clinic are roughly normal, with mean <<mu>> minutes and standard deviation <<sigma>> minutes. Choose every true statement.
  options:
    - text: A wait of <<mu - k * sigma>> minutes has $z = <<-k if truths[0] == 1 else k>>$
      correct: <<truths[0] == 1>>
      feedback: <<"" if truths[0] == 1 else "A value below the mean has a negative z-score.">>
    - text: About half of the waits are longer than <<mu if truths[1] == 1 else mu + sign * sigma>> minutes
      correct: <<truths[1] == 1>>
      feedback: <<"" if truths[1] == 1 else "The bell is symmetric, so it is the mean that cuts it in half.">>
    - text: About 95% of the waits last <<mu - (1 + truths[2]) * sigma>> to <<mu + (1 + truths[2]) * sigma>> minutes
      correct: <<truths[2] == 1>>
      feedback: <<"" if truths[2] == 1 else "Count how many standard deviations that range reaches on each side of the mean.">>
    - text: Waits under <<mu - gap>> minutes are as common as waits <<"over" if truths[3] == 1 else "under">> <<mu + gap>> minutes
      correct: <<truths[3] == 1>>
      feedback: <<"" if truths[3] == 1 else "Sketch both regions. Are they mirror images?">>
  hints:
    - Sketch the bell, and mark the mean and two standard deviations on each side.
    - The two halves of the bell are mirror images, and about 95% of it lies within two standard deviations.
  solution: |
    - <<mu - k * sigma>> minutes is below the mean, with $z = <<-k>>$.
    - Half of the waits are longer than the mean, <<mu>> minutes.
    - About 95% lie within two standard deviations: <<mu - 2 * sigma>> to <<mu + 2 * sigma>> minutes.
    - The mirror image of "under <<mu - gap>>" is "over <<mu + gap>>".

- id: normal-count-steps
  depth: sub
  type: number
  variables:
    mu: pick([40, 50, 60])
    sigma: pick([2, 4, 5, 10])
    z: pick([-3, -2, -1, 1, 2, 3])
    x: mu + z * sigma
  prompt: The mean is <<mu>> and the standard deviation is <<sigma>>. What is the z-score of <<x>>?
  answer: <<z>>
  mistakes:
    - answer: <<-z>>
      feedback: The number of steps is right. Above the mean is positive, and below it is negative.
    - answer: <<x - mu>>
      feedback: That is the distance. How many steps of <<sigma>> is it?
  hints:
    - How many steps of <<sigma>> take you from <<mu>> to <<x>>, and which way?
  solution: $<<x>> - <<mu>> = <<x - mu>>$, and $<<x - mu>> \div <<sigma>> = <<z>>$.

- id: normal-other-side
  depth: auxiliary
  type: number
  variables:
    x: integer(126, 174)
    left: round(normal_cdf((x - 150) / 20), 2)
  where:
    - abs(x - 150) > 4
  prompt: The curve shows the weights of apples. The shaded area, below <<x>> g, is <<fixed(left, 2)>>. What proportion of the apples weigh more than <<x>> g?
  plot: {kind: normal, mean: "150", sd: "20", high: x, x_label: Weight (g), alt: "A bell curve centred on 150, shaded to the left of <<x>>"}
  answer: <<1 - left>>
  tolerance: 0.005
  mistakes:
    - answer: <<left>>
      feedback: That is the shaded part, the lighter apples. You want the unshaded part.
  hints:
    - The whole area under the curve is 1.
  solution: The two parts add up to 1, so the rest is $1 - <<fixed(left, 2)>> = <<fixed(1 - left, 2)>>$.

- id: normal-rarest
  depth: supplementary
  type: choice
  variables:
    mu: integer(160, 178)
    side: pick([-1, 1])
    far: integer(17, 22)
    near: integer(4, 7)
  prompt: Heights in a large group follow a bell curve, with its top at <<mu>> cm. Which of these heights is the rarest?
  options:
    - text: <<mu + side * far>> cm
      correct: true
    - text: <<mu>> cm
      feedback: That is the top of the hill, where most people are.
    - text: <<mu + near>> cm
      feedback: That is only <<near>> cm above the middle, where the hill is still high.
    - text: <<mu - near - 1>> cm
      feedback: That is only <<near + 1>> cm below the middle, where the hill is still high.
  hints:
    - The further from the middle, in either direction, the fewer people.
  solution: <<mu + side * far>> cm is the furthest from the middle, <<far>> cm away, so it is the rarest.

- id: normal-puzzle
  type: choice
  prompt: Compared with the old orchard, about how many show apples does the new one grow?
  shuffle: false
  options:
    - text: 13% more
      feedback: That compares the means. Far out in the tail, the curve changes much faster.
    - text: 50% more
      feedback: The z-scores differ by that much, but a share of apples is an area, not a z-score.
    - text: 3 times as many
      feedback: Use the 68–95–99.7 rule to find the share above 210 g in each orchard.
    - text: 17 times as many
      correct: true
  hints:
    - 210 g is 3 standard deviations above one mean, and 2 above the other.
    - How much of a normal distribution lies above $z = 2$? And above $z = 3$?
  solution: >-
    In the old orchard 210 g has $z = 3$, and 0.135% of the apples pass. In the new one it has $z = 2$, and 2.28% pass:
    about 17 times as many. A modest shift in the mean makes a huge difference at the extremes, which is also why
    slightly warmer summers bring far more very hot days.

- id: normal-why
  type: explain
  prompt: Two exams are marked on different scales. Why do z-scores let you compare your results in them fairly?
  answer:
    - A z-score says how many standard deviations a result is from its own mean.
    - They put both marks on the same scale, using each exam's mean and spread.
    - They show how well you did relative to everyone else.
    - They are standardised, so the units do not matter.
    - They tell you how many standard deviations above or below the mean you are.
    - They put both results on a common scale.
    - They adjust for each exam's mean and standard deviation.
  mistakes:
    - answer: A z-score is the percentage of the questions that you got right.
      feedback: A z-score is not a percentage, and can be negative. What goes into its formula?
    - answer: They make the data follow a normal distribution.
      feedback: The shape stays as it was. What do you subtract, and what do you divide by?
    - answer: They remove the outliers from the marks.
      feedback: Every mark keeps its place. What do you subtract, and what do you divide by?
  hints:
    - Put $z = (x - \mu)/\sigma$ into words. What does $z = 2$ tell you?
  solution: >-
    Subtracting the mean removes how easy the exam was. Dividing by the standard deviation removes the size of its
    units.
