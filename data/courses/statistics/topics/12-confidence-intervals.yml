- id: confidence-intervals-lead
  role: lead
  type: choice
  prompt: You weigh 25 random apples from a big orchard, and they average 152 g. Which report on the mean of **all** the apples is both trustworthy and useful?
  options:
    - text: It is probably between 144 and 160 g
      correct: true
    - text: It is exactly 152 g, as the sample shows
      feedback: Would another 25 apples average exactly 152 g too?
    - text: It is certainly between 1 and 1,000 g
      feedback: That is safe, but you knew it before you weighed anything.
    - text: It can't be judged without weighing them all
      feedback: You can't know it exactly. But a random sample's mean is rarely far off.
  hints:
    - A sample mean is usually near the true mean, and hardly ever equal to it.
  solution: >-
    A single number is almost surely a little off, and a huge range says nothing. A modest range round the sample mean
    is both honest and useful. The skill is in choosing its width.

- id: confidence-intervals-lead-build
  role: lead
  depth: sub
  type: number
  prompt: A forecast says "20 degrees, give or take 3". How many degrees lie between the lowest and the highest temperature that it allows?
  answer: 6
  mistakes:
    - answer: 3
      feedback: That is the distance from the middle to one end. The range goes both ways.
  hints:
    - Find the lowest and the highest temperature first.
  solution: It runs from 17 to 23, which is 6 degrees, twice the give-or-take.

- id: confidence-intervals-lead-dog
  role: lead
  depth: auxiliary
  type: choice
  prompt: A dog is always within 2 m of its owner. On a dark path, you spot the dog 30 m away from you. Where is the owner?
  options:
    - text: Between 28 and 32 m away
      correct: true
    - text: Between 30 and 32 m away
      feedback: The owner could be on your side of the dog, too.
    - text: Exactly 30 m away
      feedback: The dog may have wandered a little from her.
    - text: There is no way of telling
      feedback: If the dog is near the owner, can the owner be far from the dog?
  hints:
    - The distance from the dog to the owner is the same as from the owner to the dog.
  solution: The dog is within 2 m of the owner, so the owner is within 2 m of the dog. What you can see locates what you can't.

- id: confidence-intervals-mean
  type: number
  also_tests: [sampling-distributions]
  cases:
    - {things: bags of flour, measure: weight, unit: g, low: 990, high: 1015, sds: [12, 15, 18]}
    - {things: bus journeys, measure: time, unit: minutes, low: 38, high: 55, sds: [9, 10, 12]}
    - {things: batteries, measure: life, unit: hours, low: 180, high: 240, sds: [20, 24, 30]}
  variables:
    xbar: integer(low, high)
    sigma: pick(sds)
    n: pick([36, 49, 64, 100])
    level: pick([90, 95, 99])
    z: 1.645 if level == 90 else 1.96 if level == 95 else 2.576
    side: pick([1, -1])
    se: sigma / sqrt(n)
    margin: z * se
  where:
    - se > 1.1
  prompt: >-
    A random sample of <<n>> <<things>> has a mean <<measure>> of <<xbar>> <<unit>>. The population's standard deviation
    is <<sigma>> <<unit>>. What is the **<<"upper" if side == 1 else "lower">> end** of the <<level>>% confidence interval
    for the population mean? Give 1 decimal place. (For 90%, 95% and 99%, $z^*$ is 1.645, 1.96 and 2.576.)
  answer: <<xbar + side * margin>>
  unit: <<unit>>
  tolerance: <<0.065 + 0.04 * se>>
  mistakes:
    - answer: <<xbar + side * z * sigma>>
      feedback: You used $\sigma$, the spread of individuals. The interval is for a mean, so use the standard error.
    - answer: <<xbar + side * se>>
      feedback: That is just one standard error from the estimate. Multiply it by $z^*$ first.
    - answer: <<xbar - side * margin>>
      feedback: That is the other end of the interval.
    - answer: <<margin>>
      feedback: That is the margin of error. Now go that far from the sample mean.
  hints:
    - type: number
      prompt: What is the standard error, $\sigma / \sqrt{n}$? Give 2 decimal places.
      answer: <<se>>
      tolerance: 0.01
    - type: number
      prompt: What is the margin of error, $z^* \times SE$? Give 2 decimal places.
      answer: <<margin>>
      tolerance: 0.05
  solution: >-
    The margin is $<<z>> \times <<sigma>> / \sqrt{<<n>>} \approx <<fixed(margin, 2)>>$. Going that far each way from
    <<xbar>> gives <<fixed(xbar - margin, 1)>> to <<fixed(xbar + margin, 1)>> <<unit>>, so the
    <<"upper" if side == 1 else "lower">> end is **<<fixed(xbar + side * margin, 1)>>**.

- id: confidence-intervals-proportion
  type: number
  cases:
    - {people: voters, trait: back a new bridge}
    - {people: students, trait: eat breakfast daily}
    - {people: households, trait: have a pet}
    - {people: passengers, trait: bought their ticket online}
  variables:
    n: pick([100, 200, 300, 400, 500, 800])
    p: integer(22, 78) / 100
    hits: round(n * p)
    se: sqrt(p * (1 - p) / n)
  prompt: >-
    In a random sample of <<n>> <<people>>, <<hits>> <<trait>>. What is the margin of error of the 95% confidence
    interval for the population's proportion? Use $z^* = 1.96$, and give a decimal to 3 places.
  answer: <<1.96 * se>>
  tolerance: 0.0016
  mistakes:
    - answer: <<se>>
      feedback: That is the standard error. The margin is $z^*$ times as large.
    - answer: <<3.92 * se>>
      feedback: That is the whole width. The margin reaches from the middle to one end.
    - answer: <<1.96 * se**2>>
      feedback: The standard error needs a square root.
  hints:
    - type: number
      prompt: What is the sample proportion, $\hat{p}$?
      answer: <<p>>
    - type: number
      prompt: What is $SE = \sqrt{\hat{p}(1-\hat{p})/n}$? Give 4 decimal places.
      answer: <<se>>
      tolerance: 0.0006
  solution: >-
    $\hat{p} = <<hits>>/<<n>> = <<p>>$, and $SE = \sqrt{<<p>> \times <<1 - p>> / <<n>>} \approx <<fixed(se, 4)>>$. The
    margin is 1.96 times that, about **<<fixed(1.96 * se, 3)>>**. The interval runs from <<fixed(p - 1.96 * se, 3)>> to
    <<fixed(p + 1.96 * se, 3)>>.

- id: confidence-intervals-meaning
  type: choice
  cases:
    - {things: commuters, measure: journey time, unit: minutes, start: 30}
    - {things: lambs, measure: weight, unit: kg, start: 34}
    - {things: pine trees, measure: age, unit: years, start: 55}
  variables:
    low: start + integer(0, 8)
    high: low + pick([4, 6])
    level: pick([90, 95, 99])
    wording: integer(0, 1)
  prompt: A random sample of <<things>> gives a <<level>>% confidence interval of <<low>> to <<high>> <<unit>> for the mean <<measure>>. Which statement is right?
  options:
    - text: >-
        <<"About " + fixed(level, 0) + "% of intervals made this way catch the population mean" if wording == 0
        else "We can be " + fixed(level, 0) + "% confident that the population mean is in this range">>
      correct: true
    - text: About <<level>>% of all the <<things>> have their <<measure>> in this range
      feedback: Individuals vary far more than that. The interval is about their mean.
    - text: We can be <<level>>% confident that this sample's mean is in this range
      feedback: There is no doubt about the sample's mean. It is <<(low + high) / 2>>, the middle of the interval.
    - text: About <<level>>% of further samples will have their mean in this very range
      feedback: New sample means cluster round the true mean. This interval is centred on our estimate, which may be off.
  hints:
    - Which number is the interval trying to catch?
    - The sample's mean is known already. The percentage is the success rate of the method.
  solution: >-
    The interval estimates one unknown number, the mean of all the <<things>>. We are <<level>>% confident that it lies
    between <<low>> and <<high>> <<unit>>, because about <<level>>% of intervals made this way catch it. That is no claim
    about individuals or about later samples.

- id: confidence-intervals-width
  type: multiple
  variables:
    n: pick([60, 80, 100, 120, 200])
    new_n: n * pick([0.5, 2, 4, 0.25])
    level: pick([90, 99])
    sigma: pick([10, 12, 16])
    new_sigma: sigma + pick([-4, 4])
    xbar: integer(60, 90)
    new_xbar: xbar + pick([-10, 10])
    narrower: pick([1, 0])
    good: "[(new_n > n) == (narrower == 1), (level == 90) == (narrower == 1), (new_sigma < sigma) == (narrower == 1)]"
  where:
    - count(good, True) >= 1
  prompt: >-
    A 95% confidence interval for a mean uses $n = <<n>>$, $\bar{x} = <<xbar>>$ and $\sigma = <<sigma>>$. Choose every
    change that would, on its own, make the interval **<<"narrower" if narrower == 1 else "wider">>**.
  options:
    - text: A sample size of <<new_n>>
      correct: <<good[0]>>
      feedback: <<"" if good[0] else "The sample size is in the denominator of the standard error.">>
    - text: A confidence level of <<level>>%
      correct: <<good[1]>>
      feedback: <<"" if good[1] else "To be surer of catching the true mean, you need a wider net.">>
    - text: A standard deviation of <<new_sigma>>
      correct: <<good[2]>>
      feedback: <<"" if good[2] else "More varied data give a larger standard error.">>
    - text: A sample mean of <<new_xbar>>
      feedback: The sample mean sets where the interval is centred, not how wide it is.
  hints:
    - The width is twice the margin, $z^* \sigma / \sqrt{n}$.
    - For each change, see whether it appears above the line, below it, or not at all.
  solution: |
    The margin is $z^* \sigma / \sqrt{n}$.

    - $n = <<new_n>>$ makes it <<"narrower" if new_n > n else "wider">>.
    - <<level>>% confidence has a <<"smaller" if level == 90 else "larger">> $z^*$, which makes it <<"narrower" if level == 90 else "wider">>.
    - $\sigma = <<new_sigma>>$ makes it <<"narrower" if new_sigma < sigma else "wider">>.
    - A different $\bar{x}$ only slides the interval along.

- id: confidence-intervals-sample-size
  type: number
  cases:
    - {things: eggs, measure: weight, unit: g, sds: [5, 6, 7, 8], margins: [1, 1.5, 2]}
    - {things: patients, measure: waiting time, unit: minutes, sds: [12, 14, 15, 18, 22], margins: [2, 3, 4]}
    - {things: light bulbs, measure: life, unit: hours, sds: [80, 90, 110, 120, 140], margins: [15, 20, 25]}
  variables:
    sigma: pick(sds)
    m: pick(margins)
    exact: (1.96 * sigma / m)**2
  where:
    - exact > 30
    - 0.2 < exact - floor(exact) < 0.8
  prompt: >-
    You want to estimate the mean <<measure>> of <<things>> to within <<m>> <<unit>>, with 95% confidence ($z^* = 1.96$).
    The standard deviation is <<sigma>> <<unit>>. What is the smallest sample size that will do?
  answer: <<ceil(exact)>>
  tolerance: 0
  mistakes:
    - answer: <<floor(exact)>>
      feedback: Very close, but with that many the margin is still slightly too large. Which way must you round?
    - answer: <<ceil(sqrt(exact))>>
      feedback: That is about $\sqrt{n}$. There is one more step.
    - answer: <<ceil((sigma / m)**2)>>
      feedback: That makes one standard error equal to the margin. Bring in $z^*$.
  hints:
    - The margin is $z^* \sigma / \sqrt{n}$. Solved for $n$, that gives $n = (z^* \sigma / m)^2$.
    - type: number
      prompt: What is $z^* \sigma / m$? Give 3 decimal places.
      answer: <<sqrt(exact)>>
      tolerance: 0.01
  solution: >-
    $n = (1.96 \times <<sigma>> / <<m>>)^2 \approx <<fixed(exact, 1)>>$. A sample of <<floor(exact)>> would fall just
    short, so round up to **<<ceil(exact)>>**.

- id: confidence-intervals-plausible
  type: true_false
  cases:
    - {people: residents, trait: want a car-free centre}
    - {people: club members, trait: want later opening hours}
    - {people: employees, trait: would like a four-day week}
  variables:
    margin: integer(3, 6)
    estimate: integer(51, 60)
    clear: estimate - margin > 50
  where:
    - estimate - margin != 50
  prompt: >-
    In a random sample of <<people>>, <<estimate>>% <<trait>>. The margin of error, at 95% confidence, is <<margin>>
    percentage points. True or false? At that confidence, the survey shows that more than half of **all** the <<people>> <<trait>>.
  answer: <<clear>>
  mistakes:
    - answer: <<not clear>>
      feedback: Work out the lower end of the interval. Is 50% among the plausible values?
  hints:
    - The claim is safe only if every plausible value is above 50%.
    - type: number
      prompt: What is the lower end of the interval, in percent?
      answer: <<estimate - margin>>
      unit: "%"
  solution: >-
    The interval runs from <<estimate - margin>>% to <<estimate + margin>>%.
    <<"All of it is above 50%, so the statement is true." if clear
    else "It includes values of 50% and less, so the statement is false. There may be a majority, but this survey does not show it.">>

- id: confidence-intervals-from-ends
  type: number
  cases:
    - {what: mean daily screen time, unit: minutes, start: 180}
    - {what: mean monthly rent, unit: euros, start: 740}
    - {what: mean weight of a salmon, unit: g, start: 3100}
  variables:
    low: start + integer(0, 40)
    margin: pick([6, 8, 12, 14, 18, 24])
    high: low + 2 * margin
    root: pick([2, 2, 3])
  where:
    - margin % root == 0
  prompt: >-
    A study gives a 95% confidence interval of <<low>> to <<high>> <<unit>> for the <<what>>. About what **margin of
    error** would it have had with a sample <<root**2>> times as large? Give a whole number.
  answer: <<margin / root>>
  unit: <<unit>>
  tolerance: 0.2
  mistakes:
    - answer: <<margin / root**2>>
      feedback: The margin shrinks with the square root of the sample size.
    - answer: <<2 * margin / root>>
      feedback: The margin is half of the interval's width, and then the larger sample shrinks it. One of those steps is missing.
  hints:
    - type: number
      prompt: What is the margin of error now?
      answer: <<margin>>
    - The margin has $\sqrt{n}$ in its denominator. What does multiplying $n$ by <<root**2>> do to that?
  solution: >-
    The margin is half of the width: $(<<high>> - <<low>>) / 2 = <<margin>>$. A sample <<root**2>> times as large divides
    it by $\sqrt{<<root**2>>} = <<root>>$, which gives **<<margin / root>>** <<unit>>.

- id: confidence-intervals-two-steps
  depth: sub
  type: number
  variables:
    xbar: 10 * integer(3, 9)
    se: integer(3, 7)
    side: pick([1, -1])
  prompt: >-
    A sample mean is <<xbar>>, with standard error <<se>>. Using a margin of 2 standard errors, what is the
    <<"upper" if side == 1 else "lower">> end of the interval?
  answer: <<xbar + side * 2 * se>>
  mistakes:
    - answer: <<xbar + side * se>>
      feedback: That is one standard error away. Go two.
    - answer: <<xbar - side * 2 * se>>
      feedback: That is the other end.
  hints:
    - Find the margin first, then go <<"up" if side == 1 else "down">> from <<xbar>> by that much.
  solution: The margin is $2 \times <<se>> = <<2 * se>>$, and $<<xbar>> <<"+" if side == 1 else "-">> <<2 * se>> = <<xbar + side * 2 * se>>$.

- id: confidence-intervals-within-reach
  depth: auxiliary
  type: choice
  variables:
    xbar: integer(40, 90)
    reach: pick([4, 6, 8])
    side: pick([1, -1])
  prompt: Sample means nearly always land within <<reach>> of the true mean. Yours is <<xbar>>. Which of these is a believable value for the true mean?
  options:
    - text: <<xbar + side * reach / 2>>
      correct: true
    - text: <<xbar - side * 2 * reach>>
      feedback: Then your sample would have missed by <<2 * reach>>, which hardly ever happens.
    - text: <<xbar + side * (2 * reach + 1)>>
      feedback: Then your sample would have missed by <<2 * reach + 1>>, which hardly ever happens.
    - text: <<xbar - side * 3 * reach>>
      feedback: Then your sample would have missed by <<3 * reach>>, which hardly ever happens.
  hints:
    - If your mean is within <<reach>> of the truth, the truth is within <<reach>> of your mean.
  solution: The true mean is very likely between <<xbar - reach>> and <<xbar + reach>>. Only <<xbar + side * reach / 2>> is in that range.

- id: confidence-intervals-give-or-take
  depth: supplementary
  type: number
  variables:
    estimate: 5 * integer(4, 15)
    margin: integer(2, 5)
    side: pick([1, -1])
  prompt: A survey says that <<estimate>>% of people like olives, give or take <<margin>>. What is the <<"highest" if side == 1 else "lowest">> percentage in that range?
  answer: <<estimate + side * margin>>
  unit: "%"
  mistakes:
    - answer: <<estimate - side * margin>>
      feedback: That is the other end of the range.
  hints:
    - Start at <<estimate>> and go <<"up" if side == 1 else "down">> by the give-or-take.
  solution: The range runs from <<estimate - margin>>% to <<estimate + margin>>%, so the answer is <<estimate + side * margin>>%.

- id: confidence-intervals-puzzle
  type: choice
  prompt: About how many random people must she ask in the country, for the same margin of error?
  shuffle: false
  options:
    - text: 1,000
      correct: true
    - text: 3,000
      feedback: Look at the formula for the margin. Which of its parts has changed?
    - text: 32,000
      feedback: There is a square root in the formula, but what is under it?
    - text: 1,000,000
      feedback: That keeps the same share of the population. Does the share appear in the formula?
  hints:
    - The margin is $1.96\sqrt{\hat{p}(1-\hat{p})/n}$. Where is the size of the population?
  solution: >-
    Still about 1,000. While the sample is a small part of the population, the margin depends on the size of the sample
    alone. One spoonful tells you how salty the soup is, from a saucepan or from a vat, provided that it is well
    stirred. In a big country, the hard part is the stirring: getting a truly random sample.

- id: confidence-intervals-why
  type: explain
  prompt: From the same sample, a 99% confidence interval is wider than a 95% one. Why?
  answer:
    - To be more sure of containing the true value, it has to cover a bigger range.
    - Higher confidence needs a larger critical value z, so the margin of error is larger.
    - To catch the population mean more often, you must go out more standard errors.
    - Including more possible values makes you more likely to be right.
    - The critical value z is larger, so the margin of error is bigger.
    - To be more confident of catching the true value, you need a wider range.
  mistakes:
    - answer: It contains 99% of the individual data values instead of 95% of them.
      feedback: The interval is about the population's mean, not about individuals. What does the 99% count?
    - answer: It uses a bigger sample size, with more people in it.
      feedback: The sample is the same. Which part of the formula changes?
    - answer: It is more precise, so it has less error.
      feedback: A wider interval is less precise. What do you gain in return?
    - answer: The standard deviation is larger.
      feedback: The sample is the same, and so is its spread. Which part of the formula changes?
  hints:
    - Think of the interval as a net thrown at a fixed target. What must you do to miss less often?
  solution: >-
    The standard error is the same, but $z^*$ grows from 1.96 to 2.576. More confidence is paid for with less precision.
